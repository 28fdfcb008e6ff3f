#pragma once

#include <cstdint>

#include "client/play/predictor.hpp"
#include "client/session/server_connection.hpp"

namespace tenwide::client {

/// Sends a predictor's inputs, no faster than a server allows. The limit runs on from game to game.
class InputSender {
 public:
  /// The time that one input uses up: under a server's default of 200 a second.
  static constexpr Millis kInterval = 6;

  explicit InputSender(ServerConnection& connection)
      : connection_(connection), paid_until_(connection.now()) {}

  /// `table` is a Table.serial. With `all`, it sends even those that the limit would hold back.
  void send(Predictor& predictor, std::uint32_t table, bool all, bool only_news);

 private:
  ServerConnection& connection_;
  Millis paid_until_;
};

}  // namespace tenwide::client
