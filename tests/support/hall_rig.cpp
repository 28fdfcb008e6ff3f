#include "tests/support/hall_rig.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "common/bot/bot.hpp"
#include "common/wire/frame.hpp"

namespace tenwide::test {

const pb::ServerMessage& Inbox::last(pb::ServerMessage::KindCase kind) const {
  const auto found =
      std::ranges::find(messages.rbegin(), messages.rend(), kind, &pb::ServerMessage::kind_case);
  if (found == messages.rend()) throw std::runtime_error("no message of kind " + std::to_string(kind));
  return *found;
}

std::size_t Inbox::count(pb::ServerMessage::KindCase kind) const {
  return static_cast<std::size_t>(std::ranges::count(messages, kind, &pb::ServerMessage::kind_case));
}

HallRig::HallRig(const hall::GameLimits& limits, std::uint64_t seed, modes::Catalogue modes)
    : limits_(limits), modes_(std::move(modes)), random_(seed) {
  hall_.emplace(static_cast<hall::Host&>(*this), limits_, "Test hall", modes_);
}

hall::PeerId HallRig::connect(const hall::Origin& origin) {
  const hall::PeerId peer = inboxes_.size() + 1;
  inboxes_[peer] = {};
  hall_->connected(peer, origin, now_);
  return peer;
}

void HallRig::receive(hall::PeerId peer, const pb::ClientMessage& message) {
  hall_->received(peer, message, now_);
  settle();
}

void HallRig::disconnect(hall::PeerId peer) {
  inbox(peer).closed = true;
  hall_->disconnected(peer, now_);
  settle();
}

void HallRig::wait(Millis duration) {
  const Millis until = now_ + duration;
  for (auto due = hall_->next_deadline(); due && *due <= until; due = hall_->next_deadline()) {
    now_ = std::max(now_, *due);
    settle();
  }
  now_ = until;
}

void HallRig::restart(bool orderly) {
  if (orderly) {
    hall_->shut_down(now_);
    settle();
  }
  for (auto& [peer, inbox] : inboxes_) inbox.closed = true;
  hall_.emplace(static_cast<hall::Host&>(*this), limits_, "Test hall", modes_);
  hall_->store_answered(store_.community(), now_);
  for (const store::Progress& game : store_.unfinished()) {
    if (!hall_->restore(game, now_)) throw std::runtime_error("a game could not be restored");
  }
  settle();
}

void HallRig::tell(const store::StoreResponse& response) {
  hall_->store_answered(response, now_);
  settle();
}

void HallRig::hear_of_commands() {
  for (const store::StoreResponse& response : store_.serve_all({})) tell(response);
}

pb::ServerMessage HallRig::order(const pb::Moderate& act) {
  tell(store::Order{1, act});
  return std::exchange(order_answer_, {});
}

void HallRig::configure(const hall::HallSettings& settings) {
  hall_->configure(limits_, settings, now_);
  settle();
}

void HallRig::send(hall::PeerId peer, const hall::Frames& frames, hall::Slot slot) {
  Inbox& to = inbox(peer);
  if (to.closed) return;
  to.bytes += frames->size();
  if (to.own_board_only && slot == hall::Slot::AllBoards) return;
  wire::FrameDecoder decoder(wire::kMaxServerFrame);
  std::string_view rest = *frames;
  pb::ServerMessage message;
  while (const auto frame = decoder.next(rest)) {
    if (!wire::parse(message, *frame)) throw std::runtime_error("the hall sent a frame that does not parse");
    if (message.has_table()) to.boards.clear();
    if (message.has_snapshot()) {
      // A player's own board also comes among everyone's, without what prediction needs.
      pb::Snapshot& board = to.boards[message.snapshot().seat()];
      if (message.snapshot().has_ack() || !board.has_ack()) board = message.snapshot();
      if (!to.keep_snapshots) continue;
    }
    to.messages.push_back(message);
  }
}

void HallRig::close(hall::PeerId peer, std::string_view /*reason*/) {
  inbox(peer).closed = true;
}

Millis HallRig::silent_for(hall::PeerId peer) {
  return now_ - inbox(peer).silent_since.value_or(now_);
}

void HallRig::ask_store(store::Request request) {
  requests_.push_back(std::move(request));
}

void HallRig::ask_bot(hall::BotQuestion question) {
  questions_.push_back(std::move(question));
}

std::string HallRig::random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random_());
  return bytes;
}

std::int64_t HallRig::unix_time() {
  constexpr std::int64_t kStartOf2026 = 1'767'225'600'000;
  return kStartOf2026 + now_;
}

void HallRig::settle() {
  for (hall_->advance(now_); !requests_.empty() || !questions_.empty(); hall_->advance(now_)) {
    if (!requests_.empty()) {
      const auto answer = serve(requests_.front());
      const bool acted = std::holds_alternative<store::DoAct>(requests_.front());
      requests_.pop_front();
      if (answer) hall_->store_answered(*answer, now_);
      if (acted) hear_of_commands();
      continue;
    }
    const hall::BotQuestion question = std::move(questions_.front());
    questions_.pop_front();
    const auto move =
        bot::choose_move(static_cast<bot::Level>(question.level), question.board, {.nodes = 200});
    hall_->bot_answered(question.request_id, move.value_or(bot::Move{}).actions, now_);
  }
}

std::optional<store::StoreResponse> HallRig::serve(const store::Request& request) {
  if (const auto* record = std::get_if<store::Record>(&request); record != nullptr && storage_fails) {
    return store::Recorded{.game_id = record->replay.game_id()};
  }
  if (const auto* checkpoint = std::get_if<store::Checkpoint>(&request)) {
    for (const store::Progress& game : checkpoint->games) {
      largest_checkpoint = std::max(largest_checkpoint, game.events.bytes.size());
    }
    if (storage_fails) return store::Checkpointed{.request_id = checkpoint->request_id};
  }
  if (const auto* reply = std::get_if<store::AnswerOrder>(&request)) order_answer_ = reply->answer;
  return store_.serve(request);
}

}  // namespace tenwide::test
