#include "tests/server/cluster/crowd.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <future>
#include <stdexcept>
#include <thread>

#include "client/native/network.hpp"
#include "common/bot/bot.hpp"
#include "tests/support/process.hpp"

namespace tenwide::test {
namespace {

using client::Activity;
using client::steady_now;

bool is_playing(const client::Session& session) {
  const auto& table = session.model().table;
  return table && table->own_seat && !table->result;
}

bool awaits_saving(const client::Session& session) {
  const auto& table = session.model().table;
  return table && table->own_seat && (!table->saving || table->saving->state() == pb::Saving::NOT_YET);
}

std::string state_of(const client::Session& session) {
  const client::Model& model = session.model();
  return fmt::format(
      "link {}, activity {}, room '{}', game '{}', playing {}, paused {}, settled {}, awaits saving {}",
      fmt::underlying(model.link.state), fmt::underlying(model.activity),
      model.room ? model.room->state.name() : "", model.table ? model.table->game_id : "",
      is_playing(session), session.paused(), session.settled(), awaits_saving(session));
}

}  // namespace

Crowd::Player::Player(Habit way, const std::string& name, std::unique_ptr<client::Transport> transport)
    : habit(way),
      session({.name = text::parse_name(name), .predict = false, .unpause_on_resume = true},
              std::move(transport), steady_now()) {}

Crowd::Crowd(std::uint16_t port) : port_(port) {
  // Or each client would load the system's authorities at once, which takes seconds under a sanitizer.
  ::setenv("SSL_CERT_FILE", "/dev/null", 1);
}

void Crowd::add(Habit habit, int count) {
  for (int added = 0; added < count; ++added) {
    const std::string name = "Player" + std::to_string(players_.size());
    players_.emplace_back(
        habit, name, client::make_transport({.address = {"127.0.0.1", port_}, .identities = folder_ / name}));
  }
}

void Crowd::play_until(const std::function<bool()>& done) {
  const auto deadline = std::chrono::steady_clock::now() + 2 * kPatience;
  while (!done()) {
    if (std::chrono::steady_clock::now() > deadline) {
      std::string states = finishing_ ? "the crowd did not finish:" : "the crowd waited in vain:";
      for (const Player& player : players_) states += "\n" + state_of(player.session);
      throw std::runtime_error(states);
    }
    for (Player& player : players_) step(player);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

void Crowd::play_for(Millis time) {
  play_until([end = steady_now() + time] { return steady_now() >= end; });
}

void Crowd::play_during(const std::function<void()>& work) {
  std::packaged_task<void(std::stop_token)> play(
      [this](const std::stop_token& stop) { play_until([&] { return stop.stop_requested(); }); });
  std::future<void> played = play.get_future();
  {
    const std::jthread players(std::move(play));
    work();
  }
  played.get();
}

void Crowd::finish() {
  finishing_ = true;
  play_until([&] {
    return all_online() && std::ranges::all_of(players_, [](const Player& player) {
             return player.session.model().activity == Activity::Idle;
           });
  });
}

bool Crowd::all_online() const {
  return std::ranges::all_of(players_, [](const Player& player) {
    return player.session.model().link.state == client::LinkState::Online;
  });
}

void Crowd::step(Player& player) {
  client::Session& session = player.session;
  const client::Model& model = session.model();
  session.update(steady_now());
  if (model.link.state == client::LinkState::Failed)
    throw std::runtime_error("a client gave up: " + model.link.failure->text);
  while (const auto refusal = session.take_refusal()) seen.refusals.push_back(refusal->text());
  if (player.habit == Habit::OneLongGame) note_absence(player);
  note_saving(model.missed_saving);
  if (model.table && model.table->own_seat) {
    seen.begun.insert(model.table->game_id);
    note_saving(model.table->saving);
  }
  if (model.room && player.habit == Habit::Room) seen.room_matches = model.room->state.matches();
  if (model.link.state != client::LinkState::Online || steady_now() < player.next_move) return;
  player.next_move = steady_now() + (player.habit == Habit::OneLongGame && !finishing_ ? 400 : 100);
  if (is_playing(session)) return move(player);
  if (awaits_saving(session)) return;
  if (!finishing_) return start_next(player);
  if (model.activity != Activity::Idle) session.leave();
}

void Crowd::note_absence(Player& player) {
  const client::Model& model = player.session.model();
  if (model.link.state != client::LinkState::Online) {
    if (!player.game_id.empty() && !player.away_since) player.away_since = steady_now();
    return;
  }
  if (const auto since = std::exchange(player.away_since, {})) {
    seen.longest_absence = std::max(seen.longest_absence, steady_now() - *since);
    player.resuming = true;
  }
  if (!model.table || !model.table->seats.front().board) return;
  const Millis time = model.table->seats.front().board->time;
  // One that is lost in its first moments has gone back no further than any other.
  const bool is_another = std::exchange(player.game_id, model.table->game_id) != model.table->game_id;
  if (is_another && player.board_time > kSecond) ++seen.long_games_lost;
  if (!is_another) seen.most_time_lost = std::max(seen.most_time_lost, player.board_time - time);
  if (time != player.board_time && std::exchange(player.resuming, false) && !is_another) ++seen.resumptions;
  player.board_time = time;
}

void Crowd::note_saving(const std::optional<pb::Saving>& saving) {
  if (!saving || saving->state() == pb::Saving::NOT_YET) return;
  (saving->state() == pb::Saving::SAVED ? seen.saved : seen.not_kept).insert(saving->game_id());
}

void Crowd::move(Player& player) const {
  constexpr int kLinesOfAShortSprint = 8;
  const rules::Board* const board = player.session.own_board();
  if (board == nullptr || player.session.paused() || !player.session.settled()) return;
  const bool tries = player.habit == Habit::OneLongGame ||
                     (player.habit == Habit::Sprints && board->lines < kLinesOfAShortSprint);
  const auto chosen = tries && !finishing_ ? bot::choose_move(bot::Level::Expert, *board) : std::nullopt;
  for (const rules::Action action : chosen ? chosen->actions : std::vector{rules::Action::Drop})
    player.session.act(action, steady_now());
}

void Crowd::start_next(Player& player) {
  client::Session& session = player.session;
  const client::Model& model = session.model();
  const bool idle = model.activity == Activity::Idle;
  if (player.habit == Habit::Room) {
    if (idle) session.join_room("Lunch", true, rules::ModeId{"versus"});
    if (model.room && model.room->own() != nullptr && !model.room->own()->ready()) session.set_ready(true);
  } else if (player.habit == Habit::QuickMatches) {
    if (idle || (model.table && model.table->result)) session.quick_match();
  } else if (idle || model.table) {
    session.play({player.habit == Habit::Sprints ? "sprint" : "classic"});
  }
}

}  // namespace tenwide::test
