#include "tests/support/raw_client.hpp"

#include <stdexcept>

namespace tenwide::test {

pb::ClientMessage hello_message(std::string_view name) {
  pb::ClientMessage message;
  pb::Hello& hello = *message.mutable_hello();
  hello.set_protocol_version(wire::kProtocolVersion);
  hello.set_name(std::string(name));
  if (!name.empty()) hello.set_secret("a secret for tests alone");
  return message;
}

RawClient::RawClient(std::uint16_t port, const SocketOptions& options) : socket_(port, options) {
  socket_.write(wire::kMagic);
}

std::optional<pb::ServerMessage> RawClient::read() {
  while (true) {
    std::string_view rest = unread_;
    const std::optional<std::string_view> frame = decoder_.next(rest);
    pb::ServerMessage message;
    if (decoder_.too_large() || (frame && !wire::parse(message, *frame))) {
      throw std::runtime_error("the server sent something that is not a message");
    }
    unread_.erase(0, unread_.size() - rest.size());
    if (frame) return message;
    unread_ = socket_.read_some();
    if (unread_.empty()) return std::nullopt;
  }
}

pb::ServerMessage RawClient::await(pb::ServerMessage::KindCase kind) {
  while (std::optional<pb::ServerMessage> message = read()) {
    if (message->kind_case() == kind) return *std::move(message);
    if (message->has_refusal()) throw std::runtime_error("refused: " + message->refusal().text());
  }
  throw std::runtime_error("the server closed the connection");
}

pb::Refusal RawClient::await_close() {
  pb::ServerMessage last;
  while (std::optional<pb::ServerMessage> message = read()) last = *std::move(message);
  if (!last.refusal().fatal()) throw std::runtime_error("the server closed the connection with no refusal");
  return last.refusal();
}

pb::Welcome RawClient::hello(std::string_view name) {
  send(hello_message(name));
  return await(pb::ServerMessage::kWelcome).welcome();
}

pb::Table RawClient::play(pb::Mode mode) {
  pb::ClientMessage message;
  message.mutable_play()->set_mode(mode);
  send(message);
  seq_ = 0;
  return await(pb::ServerMessage::kTable).table();
}

pb::Table RawClient::watch(std::string_view name) {
  pb::ClientMessage message;
  message.mutable_watch()->set_name(std::string(name));
  send(message);
  return await(pb::ServerMessage::kTable).table();
}

pb::Snapshot RawClient::act(pb::Action action) {
  pb::ClientMessage message;
  pb::Input& input = *message.mutable_inputs()->add_inputs();
  input.set_seq(++seq_);
  input.set_action(action);
  send(message);
  while (true) {
    pb::Snapshot snapshot = await(pb::ServerMessage::kSnapshot).snapshot();
    if (snapshot.has_ack() && (snapshot.ack() >= seq_ || snapshot.ending() != pb::ENDING_NONE))
      return snapshot;
  }
}

pb::Saving RawClient::top_out() {
  while (act(pb::ACTION_DROP).ending() == pb::ENDING_NONE) {
  }
  while (true) {
    pb::Saving saving = await(pb::ServerMessage::kSaving).saving();
    if (saving.state() != pb::Saving::NOT_YET) return saving;
  }
}

bool RawClient::ping() {
  pb::ClientMessage message;
  message.mutable_ping();
  send(message);
  while (const std::optional<pb::ServerMessage> answer = read()) {
    if (answer->has_pong()) return true;
  }
  return false;
}

}  // namespace tenwide::test
