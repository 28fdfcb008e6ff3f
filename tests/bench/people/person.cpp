#include "tests/bench/people/person.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "common/bot/bot.hpp"

namespace tenwide::bench {
namespace {

/// Further than this, a person holds the key.
constexpr std::ptrdiff_t kMostTaps = 2;
constexpr Micros kRepeatDelay = 133'000;
constexpr Micros kRepeatInterval = 33'000;

}  // namespace

Person::Person(const Venue& venue, Pastime pastime, PeopleCounters& counters, std::uint32_t seed)
    : venue_(venue),
      pastime_(std::move(pastime)),
      counters_(counters),
      random_(std::uint64_t{seed} * 2654435761U),
      phase_(between(0, 1)),
      link_(new LoopbackLink(venue.port, venue.websocket)),
      session_({.name = text::parse_name(pastime_.name), .bot = venue.as_release_1, .countdown = true},
               std::unique_ptr<LoopbackLink>(link_), millis(micros_now())) {
  if (pastime_.times_acks) {
    ack_timer_ = std::make_unique<AckTimer>(counters.ack_times);
    link_->on_sent = [this](std::string_view frames) { ack_timer_->sent(frames); };
    link_->on_arrived = [this](std::string_view frames) { ack_timer_->arrived(frames); };
  }
  if (!pastime_.watched.empty()) {
    session_.watch(pastime_.watched, true);
  } else if (!pastime_.room.empty()) {
    session_.join_room(pastime_.room, false, rules::ModeId{pastime_.mode});
  } else {
    session_.play({pastime_.mode});
    // As if they had come in the middle of it, so that games end at their steady rate from the start.
    gives_up_at_ = micros_now() + between(0, pastime_.mode == "sprint" ? 55'000 : 190'000);
  }
}

bool Person::arrived() const {
  const client::Model& model = session_.model();
  return model.table || model.room || model.waiting;
}

Micros Person::between(Millis least, Millis most) {
  return std::uniform_int_distribution<Micros>(least * 1000, most * 1000 - 1)(random_);
}

Micros Person::wake(Micros now) {
  press_due_keys(now);
  session_.update(millis(now));
  if (const auto refusal = session_.take_refusal()) throw std::runtime_error("refused: " + refusal->text());
  if (const auto& failure = session_.model().link.failure) throw std::runtime_error(failure->text);
  if (playing()) follow_table(now);
  const Micros session_due = (millis(now) + std::max<Millis>(session_.idle_time(1000), 1)) * 1000 + phase_;
  counters_.writes += static_cast<double>(std::exchange(link_->writes, 0));
  return keys_.empty() ? session_due : std::min(session_due, keys_.front().at);
}

void Person::follow_table(Micros now) {
  const client::Table& table = *session_.model().table;
  if (table.game_id != game_id_) {
    game_id_ = table.game_id;
    game_over_ = false;
    planned_for_lock_ = -1;
    garbage_rows_ = 0;
    if (table.seats.size() > 1) session_.focus((*table.own_seat + 1) % table.seats.size());
  }
  const rules::Board& served = *table.seats[*table.own_seat].board;
  counters_.garbage_rows += served.risen - std::exchange(garbage_rows_, served.risen);
  for (; !drops_.empty() && (drops_.front().first <= served.locks || served.over()); drops_.pop_front())
    counters_.preview_times.push_back(now - drops_.front().second);

  const rules::Board& board = *session_.own_board();
  if (table.result && !std::exchange(game_over_, true)) {
    ++counters_.games_ended;
    keys_.clear();
    pastime_.room.empty() ? session_.play({pastime_.mode}) : get_ready();
  } else if (now >= gives_up_at_) {
    gives_up_at_ = INT64_MAX;
    session_.resign();
  } else if (board.falling && board.locks != planned_for_lock_ && session_.starts_in() == 0) {
    plan_piece(board, now);
  }
}

void Person::press_due_keys(Micros now) {
  for (; !keys_.empty() && keys_.front().at <= now; keys_.pop_front()) {
    const Key& key = keys_.front();
    const rules::Board* const board = session_.board_at(millis(now));
    if (board == nullptr || board->locks != planned_for_lock_) {
      keys_.clear();
      planned_for_lock_ = -1;
      return;
    }
    if (ack_timer_) ack_timer_->key_pressed(board->time, now);
    session_.act(key.action, millis(now), venue_.as_release_1 ? rules::Keying::Unknown : key.keying);
    ++counters_.inputs;
    if (key.keying == rules::Keying::Press) ++counters_.keys;
    if (board->locks > planned_for_lock_) drops_.emplace_back(board->locks, key.at);
  }
}

/// Thinks first, and then presses the keys one after another.
void Person::plan_piece(const rules::Board& board, Micros now) {
  planned_for_lock_ = board.locks;
  const std::vector<rules::Action> actions = bot::choose_move(bot::Level::Expert, board).value().actions;
  keys_.clear();
  Micros time = 0;
  for (auto first = actions.begin(); first != actions.end();) {
    const auto end = std::find_if(first, actions.end(), [&](rules::Action other) { return other != *first; });
    const bool held = end - first > kMostTaps;
    for (auto next = first; next != end; ++next) {
      const bool repeat = held && next != first;
      time += !repeat ? between(60, 110) : next == first + 1 ? kRepeatDelay : kRepeatInterval;
      keys_.push_back({time, *next, repeat ? rules::Keying::Repeat : rules::Keying::Press});
    }
    first = end;
  }
  // A slow piece is made up for, but not a long wait.
  piece_ends_at_ = std::max(piece_ends_at_, now - 200'000) + between(300, 700);
  const Micros start = std::max(now, piece_ends_at_ - time);
  for (Key& key : keys_) key.at += start;
}

void Person::count_overdue(Micros now) {
  for (; !drops_.empty() && now - drops_.front().second > kOnTimeLimit; drops_.pop_front())
    counters_.preview_times.push_back(now - drops_.front().second);
}

}  // namespace tenwide::bench
