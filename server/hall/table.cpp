#include "server/hall/table.hpp"

#include <algorithm>
#include <utility>

#include "common/replay/file.hpp"
#include "common/wire/room_rules.hpp"
#include "common/wire/snapshot.hpp"
#include "common/wire/values.hpp"
#include "server/hall/saved_game.hpp"

namespace tenwide::hall {
namespace {

/// How far ahead of the server's clock a stamp may be, for clocks that are not quite in step.
constexpr Millis kLongestLead = 100;
constexpr Millis kWatchersInterval = 250;
/// Beyond it, nobody could follow them all, and each would cost a write to everyone.
constexpr std::size_t kMostSeatsWithAllAttacks = 8;
/// Leaves space in the file for the standings, and for the message that crosses the line.
constexpr std::size_t kMostEventBytes = replay::kMaxFileBytes / 16 * 15;

rules::Keying keying_of(const pb::Input& input) {
  return pb::Keying_IsValid(input.keying()) ? static_cast<rules::Keying>(input.keying())
                                            : rules::Keying::Unknown;
}

/// Reused, so that a snapshot allocates nothing but its frame.
pb::ServerMessage& snapshot_message() {
  thread_local pb::ServerMessage message;
  return message;
}

}  // namespace

Table::Table(Context& context, Setup setup, std::vector<Seat> seats, rules::Match match,
             std::function<void(Table&, std::size_t)> on_change, std::function<void(Table&)> on_end)
    : context_(context),
      setup_(std::move(setup)),
      seats_(std::move(seats)),
      unsent_(seats_.size()),
      match_(std::move(match)),
      on_change_(std::move(on_change)),
      on_end_(std::move(on_end)),
      audience_(context, seats_.size(),
                [this](std::size_t seat) -> const pb::ServerMessage& { return public_snapshot(seat); }),
      clock_(context.now, match_.board(0).time - setup_.countdown),
      timer_(context.timers, [this] { wake(); }),
      watchers_timer_(context.timers, [this] { announce_watchers(); }) {
  set_timer();
}

bool Table::ends_without(std::size_t seat) const {
  return !match_.board(seat).over() && !match_.contested_without(seat);
}

store::Progress Table::progress() const {
  const Seat& seat = seats_.front();
  const rules::Game& game = match_.games().front();
  // Boards are advanced only when something happens, so the quiet time since counts as played too.
  const Millis quiet_until = std::min(trailing_edge(0), game.next_timer().value_or(0) - 1);
  return {.game_id = setup_.game_id,
          .name = seat.name,
          .bot = seat.bot,
          .practice = practice_,
          .mode = setup_.ruleset->id,
          .seed = setup_.seed,
          .time = std::max(game.board().time, quiet_until),
          .ack = seat.ack,
          .events = seat.log.unstored(),
          .state = state_of(match_, seat.log),
          .lines = game.board().lines,
          .epoch = seat.epoch};
}

void Table::sit(Peer& peer, std::size_t seat) {
  seats_[seat].peer = &peer;
  peer.seat = seat;
  unsent_[seat].only_news = false;
  send_table(peer);
  if (!solo()) audience_.add(peer);
  set_trail(seat, peer.trail);
  send_own_snapshot(seat);
  if (watchers_ > 0) watchers_timer_.set_if_idle(context_.now);
}

void Table::watch(Peer& peer) {
  send_table(peer);
  audience_.add(peer);
  ++watchers_;
  watchers_timer_.set_if_idle(context_.now + kWatchersInterval);
}

void Table::dismiss(Peer& peer) {
  audience_.remove(peer);
  if (peer.seat) {
    seats_[*peer.seat].peer = nullptr;
  } else {
    --watchers_;
    watchers_timer_.set_if_idle(context_.now + kWatchersInterval);
  }
  peer.table = nullptr;
  peer.seat.reset();
  peer.focus.reset();
}

void Table::close() {
  over_ = true;
  while (!audience_.peers().empty()) dismiss(*audience_.peers().back());
  for (const Seat& seat : seats_) {
    if (seat.peer != nullptr) dismiss(*seat.peer);
  }
  audience_.close();
  timer_.cancel();
  watchers_timer_.cancel();
}

void Table::play(std::size_t seat, const pb::Inputs& inputs) {
  if (over_ || (inputs.table() != 0 && inputs.table() != setup_.serial)) return;
  if (!paused()) catch_up(seat);
  for (const pb::Input& input : inputs.inputs()) apply(seat, input);
  Unsent& unsent = unsent_[seat];
  unsent.only_news |= inputs.only_news();
  unsent.news |= !inputs.only_news();
  unsent.owed_answer = true;
  log_events();
  if (seats_[seat].log.size() > kMostEventBytes / seats_.size()) end_overlong(seat);
  commit();
}

void Table::answer_inputs(std::size_t seat) {
  if (unsent_[seat].owed_answer) send_own_snapshot(seat);
}

void Table::resign(std::size_t seat) {
  if (over_) return;
  // Against others it counts on the common clock, or a trail would decide who left first.
  advance(seat, solo() ? trailing_edge(seat) : wall());
  match_.resign(seat);
  commit();
}

void Table::forfeit(std::size_t seat) {
  leaver_ = seat;
  advance(seat, wall());
  match_.forfeit(seat);
  commit();
}

void Table::stop() {
  stopped_ = true;
  // At one time for all, so that a client which knows nothing of this sees a draw.
  const Millis time = wall() + kLongestLead;
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    advance(seat, time);
    match_.resign(seat);
  }
  commit();
}

void Table::set_trail(std::size_t seat, Millis trail) {
  seats_[seat].trail = trail;
  clock_.limit_lag(trail);
  set_timer();
}

void Table::set_paused(bool paused) {
  if (over_) return;
  if (!paused) {
    clock_.unpause(context_.now);
  } else if (!clock_.paused()) {
    catch_up(0);
    clock_.pause(context_.now, match_.board(0).time);
  }
  unsent_[0].changed = unsent_[0].news = true;
  commit();
}

void Table::apply(std::size_t seat, const pb::Input& input) {
  std::uint32_t& ack = seats_[seat].ack;
  if (input.seq() != 0 && input.seq() <= ack) return;
  ack = std::max(ack, input.seq());
  const Millis time =
      input.has_stamp_ms() ? std::min<Millis>(input.stamp_ms(), wall() + kLongestLead) : wall();
  const bool running = !paused() && time >= 0;
  if (running) advance(seat, time);
  const auto action = wire::from_wire(input.action());
  if (!action) return;
  const rules::Board& board = match_.board(seat);
  const bool taken = running && (!input.has_aim() || input.aim() == board.aim);
  // Its sender has guessed wrong.
  unsent_[seat].news |= !taken || board.time != input.stamp_ms();
  if (!taken) return;
  seats_[seat].acted = true;
  match_.apply(seat, *action, wall(), keying_of(input));
}

void Table::advance(std::size_t seat, Millis time) {
  if (match_.advance(seat, time, wall())) unsent_[seat].changed = true;
}

void Table::wake() {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    catch_up(seat);
    if (elapsed() >= longest_game()) end_overlong(seat);
  }
  match_.send_overtime_garbage(wall());
  commit();
}

void Table::end_overlong(std::size_t seat) {
  if (match_.board(seat).over()) return;
  if (const Peer* peer = seats_[seat].peer) {
    context_.refuse({.peer = peer->id}, pb::Refusal::GAME_TOO_LONG,
                    "the game has reached this server's limit on length, and counts as it stands");
  }
  match_.resign(seat);
}

void Table::commit() {
  over_ = match_.settle();
  log_events();
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) publish(seat);
  if (!over_) {
    audience_.flush();
    set_timer();
    return;
  }
  pb::ServerMessage message;
  *message.mutable_result() = result();
  const Frames frames = frames_of(message);
  // Players at a larger table are in its audience.
  if (solo() && seats_[0].peer != nullptr) context_.host.send(seats_[0].peer->id, frames, Slot::MustArrive);
  for (const Peer* peer : audience_.peers()) context_.host.send(peer->id, frames, Slot::MustArrive);
  on_end_(*this);
}

void Table::log_events() {
  for (const auto& [seat, event] : match_.events()) {
    seats_[seat].log.append(event);
    unsent_[seat].changed = true;
    unsent_[seat].news |= !std::holds_alternative<rules::Action>(event.what);
  }
  for (const rules::Attack& attack : match_.attacks()) send_attack(attack);
  match_.forget_events();
}

void Table::publish(std::size_t seat) {
  Unsent& unsent = unsent_[seat];
  if (!unsent.changed && !unsent.news) return;
  const rules::Board& board = match_.board(seat);
  if (unsent.news || !unsent.only_news || board.aim != unsent.told_aim || board.over())
    send_own_snapshot(seat);
  if (!std::exchange(unsent.changed, false)) return;
  if (board.over()) {
    audience_.board_ended(seat);
  } else {
    audience_.board_changed(seat);
  }
  on_change_(*this, seat);
  if (seats_[seat].on_change) seats_[seat].on_change();
}

void Table::set_timer() {
  if (over_ || paused()) return timer_.cancel();
  Millis due = std::min(longest_game(), match_.next_overtime_garbage().value_or(longest_game()));
  const auto outlast = match_.time_to_outlast();
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    if (const auto timer = match_.games()[seat].next_timer()) {
      due = std::min(due, (outlast ? std::min(*timer, *outlast + 1) : *timer) + seats_[seat].trail);
    }
  }
  timer_.set(clock_.host_time(due));
}

void Table::send_table(Peer& peer) {
  peer.table = this;
  pb::ServerMessage message;
  pb::Table& table = *message.mutable_table();
  table.set_serial(setup_.serial);
  table.set_game_id(setup_.game_id);
  if (peer.takes_rulesets) *table.mutable_ruleset() = wire::to_wire(*setup_.ruleset);
  table.set_mode(wire::mode_number(*setup_.ruleset));
  table.set_practice(practice_);
  if (!solo()) *table.mutable_room_rules() = setup_.room_rules;
  if (setup_.set) *table.mutable_set() = *setup_.set;
  if (peer.seat) table.set_own_seat(*peer.seat);
  const auto* const watching = std::get_if<state::Watching>(&peer.state);
  for (const Seat& seat : seats_) {
    if (watching != nullptr && !seat.name.key.empty() && seat.name.key == watching->followed) {
      peer.focus = table.seats_size();
      table.set_followed_seat(table.seats_size());
    }
    pb::Table::Seat& entry = *table.add_seats();
    entry.set_name(seat.name.shown);
    entry.set_bot(seat.bot);
    entry.set_member(seat.member);
    entry.set_team(seat.entrant.team);
    if (seat.entrant.handicap != rules::Handicap{})
      *entry.mutable_handicap() = wire::to_wire(seat.entrant.handicap);
  }
  context_.answer(peer.id, std::move(message));
}

void Table::send_attack(const rules::Attack& attack) const {
  pb::ServerMessage message;
  message.mutable_attack()->set_from(attack.from);
  message.mutable_attack()->set_to(attack.to);
  message.mutable_attack()->set_rows(attack.rows);
  const Frames frames = frames_of(message);
  const auto involved = [&](std::optional<std::size_t> seat) {
    return seat == attack.from || seat == attack.to;
  };
  for (const Peer* peer : audience_.peers()) {
    const bool shown =
        seats_.size() <= kMostSeatsWithAllAttacks || involved(peer->seat) || involved(peer->focus);
    if (shown && peer->takes_room_rules) context_.host.send(peer->id, frames, Slot::MustArrive);
  }
}

void Table::complete_snapshot(std::size_t seat, pb::Snapshot& snapshot) const {
  snapshot.set_seat(seat);
  if (const auto by = match_.knocked_out_by(seat)) snapshot.set_knocked_out_by(*by);
  if (paused() && !match_.board(seat).over()) wire::hide_for_pause(snapshot);
}

void Table::send_own_snapshot(std::size_t seat) {
  const rules::Board& board = match_.board(seat);
  Unsent& unsent = unsent_[seat];
  unsent.news = unsent.owed_answer = false;
  unsent.told_aim = board.aim;
  Peer* const peer = seats_[seat].peer;
  if (peer == nullptr) return;
  peer->probed_at = context_.now;
  pb::Snapshot& snapshot = *snapshot_message().mutable_snapshot();
  wire::write_own_snapshot(board, seats_[seat].ack, wall(), snapshot);
  if (const auto keys = match_.key_counts(seat)) {
    snapshot.mutable_keys()->set_presses(keys->presses);
    snapshot.mutable_keys()->set_faults(keys->faults);
  }
  complete_snapshot(seat, snapshot);
  context_.send(peer->id, snapshot_message(), board.over() ? Slot::MustArrive : Slot::OwnBoard);
}

const pb::ServerMessage& Table::public_snapshot(std::size_t seat) const {
  pb::Snapshot& snapshot = *snapshot_message().mutable_snapshot();
  wire::write_public_snapshot(match_.board(seat), snapshot);
  complete_snapshot(seat, snapshot);
  return snapshot_message();
}

void Table::announce_watchers() {
  pb::ServerMessage message;
  message.mutable_audience()->set_watchers(watchers_);
  const Frames frames = frames_of(message);
  for (const Seat& seat : seats_) {
    if (seat.peer != nullptr) context_.host.send(seat.peer->id, frames, Slot::Audience);
  }
}

}  // namespace tenwide::hall
