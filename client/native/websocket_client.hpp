#pragma once

#include <boost/asio/any_io_executor.hpp>
#include <boost/asio/buffer.hpp>
#include <boost/system/error_code.hpp>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>

#include "client/session/failure.hpp"
#include "common/wire/address.hpp"

namespace tenwide::client {

/// The game protocol's bytes in a WebSocket, over a connection that is open already. Its owner must keep
/// it alive until each handler has run.
class WebSocketClient {
 public:
  using Transferred = std::function<void(const boost::system::error_code&, std::size_t)>;

  struct Carrier {
    boost::asio::any_io_executor executor;
    std::function<void(boost::asio::mutable_buffer, Transferred)> read_some;
    std::function<void(boost::asio::const_buffer, Transferred)> write_all;
  };

  /// What the server said of a name from this client, before any secret was sent.
  enum class NameVerdict { None, Allowed, Refused };

  explicit WebSocketClient(Carrier carrier);
  WebSocketClient(const WebSocketClient&) = delete;
  WebSocketClient& operator=(const WebSocketClient&) = delete;
  ~WebSocketClient();

  /// `address` must have `web`. With `named` it asks for the verdict.
  void open(const wire::Address& address, bool named, std::function<void(std::optional<Failure>)> done);
  [[nodiscard]] NameVerdict verdict() const;

  void read_some(boost::asio::mutable_buffer into, Transferred done);
  void write_all(boost::asio::const_buffer bytes, Transferred done);
  /// A read that is under way then ends, once the server has read all that was written.
  void close(std::function<void()> done);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tenwide::client
