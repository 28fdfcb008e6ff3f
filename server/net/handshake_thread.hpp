#pragma once

#include <boost/asio/thread_pool.hpp>
#include <functional>
#include <memory>
#include <string>

#include "server/net/loop.hpp"
#include "server/net/tls.hpp"

namespace tenwide::net {

/// Does the steps of TLS handshakes, each of which takes as long as dozens of inputs, so that a crowd that
/// connects at once holds up nobody's game.
class HandshakeThread {
 public:
  struct HandshakeStep {
    std::unique_ptr<TlsSession> session;
    std::string arrived;
    // What TlsSession::decrypt makes of that.
    TlsSession::State state = TlsSession::State::Failed;
    std::string plaintext;
    std::string ciphertext;
  };

  explicit HandshakeThread(Loop& loop);
  HandshakeThread(const HandshakeThread&) = delete;
  HandshakeThread& operator=(const HandshakeThread&) = delete;
  ~HandshakeThread() { thread_.stop(); }

  /// Calls `done` on the loop, unless `owner` has gone by then.
  void take(HandshakeStep step, std::weak_ptr<void> owner, std::function<void(HandshakeStep&)> done);

 private:
  Loop& loop_;
  boost::asio::thread_pool thread_{1};
};

}  // namespace tenwide::net
