#include "tests/bench/server/client.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "common/bot/bot.hpp"
#include "common/wire/snapshot.hpp"
#include "common/wire/values.hpp"
#include "tests/support/modes.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::bench {
namespace {

constexpr Micros kOnTime = 100'000;
constexpr char kSnapshotTag = pb::ServerMessage::kSnapshotFieldNumber << 3 | 2;
constexpr char kAckTag = pb::Snapshot::kAckFieldNumber << 3;

}  // namespace

Client::Client(const Target& target, Role role, ClientCounters& counters)
    : target_(target), role_(std::move(role)), counters_(counters), socket_(target.port, target.tls) {
  if (target.floor) {
    socket_.write(role_.kind == Role::Kind::Spectator ? std::string(1, '\0') : "\x01p");
  } else {
    socket_.write(std::string(wire::kMagic) + wire::frame_of(test::hello_message(role_.name)));
  }
}

void Client::read(std::span<char> buffer) {
  thread_local pb::ServerMessage message;
  std::string_view arrived = socket_.read(buffer);
  while (const auto frame = decoder_.next(arrived)) {
    const std::size_t bytes = frame->size() + (frame->size() < 128 ? 1 : 2);
    // Full rooms send a million boards a second, more than one core of clients could parse.
    if (frame->starts_with(kSnapshotTag) && frame->find(kAckTag) == std::string_view::npos) {
      take_watched(bytes);
    } else if (wire::parse(message, *frame)) {
      take(message, bytes);
    } else {
      throw std::runtime_error("the server sent something that is not a message");
    }
  }
}

void Client::take_watched(std::size_t bytes) {
  ++counters_.watched_frames;
  counters_.watched_bytes += static_cast<double>(bytes);
  ready_ = true;
}

void Client::take(const pb::ServerMessage& message, std::size_t bytes) {
  switch (message.kind_case()) {
    case pb::ServerMessage::kSnapshot:
      if (role_.kind != Role::Kind::Spectator && message.snapshot().has_ack())
        return take_own(message.snapshot(), bytes);
      return take_watched(bytes);
    case pb::ServerMessage::kWelcome: return begin(message.welcome());
    case pb::ServerMessage::kTable:
      table_ = message.table().serial();
      position_ = {message.table().game_id()};
      seq_ = 0;
      break;
    case pb::ServerMessage::kResult:
      epoch_.reset();
      epoch_proven_ = false;
      if (role_.kind == Role::Kind::RoomPlayer) return get_ready();
      if (role_.kind != Role::Kind::Spectator) play();
      break;
    case pb::ServerMessage::kSaving:
      counters_.games_saved += message.saving().state() == pb::Saving::SAVED ? 1 : 0;
      break;
    case pb::ServerMessage::kJoined:
    case pb::ServerMessage::kWaiting: ready_ = true; break;
    case pb::ServerMessage::kRefusal:
      if (message.refusal().code() == pb::Refusal::SHUTTING_DOWN) break;
      throw std::runtime_error("refused: " + message.refusal().text());
    default: break;
  }
}

void Client::take_own(const pb::Snapshot& snapshot, std::size_t bytes) {
  if (snapshot.paused()) return;
  const Micros now = micros_now();
  const Micros wall = wire::wall_of(snapshot) * 1000;
  ++counters_.own_frames;
  counters_.own_bytes += static_cast<double>(bytes);
  if (!epoch_) epoch_ = now - wall;
  if (playing_) {
    if (snapshot.ack() == position_.ack) ++counters_.gravity_frames;
    counters_.answered += snapshot.ack() - position_.ack;
    if (snapshot.ack() > position_.ack && snapshot.ack() == seq_) {
      // The server read its clock, to the millisecond, no earlier than the input was sent.
      const Micros earliest = sent_at_ - wall - 1000;
      epoch_ = std::exchange(epoch_proven_, true) ? std::max(*epoch_, earliest) : earliest;
    }
    count_steps(snapshot.time_ms(), now);
  }
  step_due_ms_ = std::int64_t{snapshot.time_ms()} + snapshot.step_in_ms();
  playing_ = snapshot.ending() == pb::ENDING_NONE;
  position_.ack = snapshot.ack();
  position_.aim = snapshot.aim();
  seq_ = std::max(seq_, snapshot.ack());
  if (!std::exchange(ready_, true)) first_position_ = position_;
  if (role_.kind == Role::Kind::Expert) experts_board_ = snapshot;
  if (role_.head_start > 0 && !target_.floor) act(pb::ACTION_DROP, std::exchange(role_.head_start, 0));
}

void Client::begin(const pb::Welcome& welcome) {
  pb::ClientMessage message;
  std::string frames;
  if (role_.kind == Role::Kind::Spectator) {
    message.mutable_watch()->set_name(role_.subject);
    message.mutable_watch()->set_wait(true);
  } else if (role_.kind == Role::Kind::RoomPlayer) {
    message.mutable_join_room()->set_name(role_.subject);
    message.mutable_join_room()->set_create(pb::MODE_VERSUS);
  } else if (welcome.has_resumable()) {
    message.mutable_resume();
    wire::append_frame(frames, message);
    message.mutable_pause()->set_paused(false);
  } else {
    return play();
  }
  wire::append_frame(frames, message);
  socket_.write(frames);
}

void Client::play() {
  pb::ClientMessage message;
  message.mutable_play();
  epoch_ = micros_now() - 1000;
  epoch_proven_ = true;
  socket_.write(wire::frame_of(message));
}

void Client::act(pb::Action action, int times) {
  if (times == 1) return send_inputs({&action, 1});
  send_inputs(std::vector(times, action));
}

void Client::place_piece() {
  const auto board = answered() ? wire::read_snapshot(*experts_board_, test::mode("classic")) : std::nullopt;
  const auto move = board ? bot::choose_move(bot::Level::Expert, *board) : std::nullopt;
  if (!move) return;
  std::vector<pb::Action> actions;
  actions.reserve(move->actions.size());
  for (const rules::Action action : move->actions) actions.push_back(wire::to_wire(action));
  send_inputs(actions);
}

void Client::send_inputs(std::span<const pb::Action> actions) {
  thread_local pb::ClientMessage message;
  pb::Inputs& inputs = *message.mutable_inputs();
  inputs.Clear();
  inputs.set_table(table_);
  for (const pb::Action action : actions) {
    pb::Input& input = *inputs.add_inputs();
    input.set_seq(++seq_);
    input.set_action(action);
  }
  counters_.inputs += static_cast<double>(actions.size());
  sent_at_ = micros_now();
  socket_.write(wire::frame_of(message));
}

void Client::get_ready() {
  pb::ClientMessage message;
  message.mutable_ready()->set_ready(true);
  socket_.write(wire::frame_of(message));
}

void Client::leave() {
  pb::ClientMessage message;
  message.mutable_leave();
  socket_.write(wire::frame_of(message));
}

void Client::count_overdue_steps() {
  const Micros now = micros_now();
  if (playing_) count_steps((now - kOnTime - *epoch_) / 1000 - 1, now);
}

void Client::count_steps(std::int64_t up_to_ms, Micros now) {
  for (; step_due_ms_ <= up_to_ms; step_due_ms_ += target_.gravity_interval_ms) {
    ++counters_.steps;
    if (now - (*epoch_ + step_due_ms_ * 1000) <= kOnTime) ++counters_.steps_on_time;
  }
}

}  // namespace tenwide::bench
