#pragma once

#include <google/protobuf/message_lite.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/wire/frame.hpp"
#include "proto/protocol.pb.h"
#include "tests/support/raw_socket.hpp"

namespace tenwide::test {

/// A name always comes with the same secret. An empty one only watches.
pb::ClientMessage hello_message(std::string_view name = "");

/// A blocking client of the game protocol that predicts nothing and checks nothing.
class RawClient {
 public:
  /// Connects and sends the magic.
  explicit RawClient(std::uint16_t port, const SocketOptions& options = {});
  /// Sends nothing.
  explicit RawClient(RawSocket socket) : socket_(std::move(socket)) {}

  RawSocket& socket() { return socket_; }
  bool send(const pb::ClientMessage& message) { return socket_.write(wire::frame_of(message)); }
  /// Nothing once the server has closed the connection.
  std::optional<pb::ServerMessage> read();
  /// Skips other kinds. Throws for a refusal that was not asked for, and if the connection ends.
  pb::ServerMessage await(pb::ServerMessage::KindCase kind);
  /// Reads until the server closes the connection. Throws unless the last message was a fatal refusal.
  pb::Refusal await_close();

  pb::Welcome hello(std::string_view name = "");
  pb::Table play(pb::Mode mode = pb::MODE_CLASSIC);
  pb::Table watch(std::string_view name);
  /// Returns the snapshot that acknowledges it, or that ends the game.
  pb::Snapshot act(pb::Action action);
  /// Drops pieces until the game is over, and returns the word that it is saved.
  pb::Saving top_out();
  /// Returns whether a Ping is answered.
  bool ping();

 private:
  RawSocket socket_;
  wire::FrameDecoder decoder_{wire::kMaxServerFrame};
  std::string unread_;
  std::uint32_t seq_ = 0;
};

}  // namespace tenwide::test
