#pragma once

#include <boost/asio/thread_pool.hpp>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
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
    /// Later steps go before first ones. Otherwise nobody in a crowd would get in until all were greeted, and
    /// a large crowd would run out of time as one.
    bool first = true;
    std::weak_ptr<void> owner;
    /// Called on the loop, unless the owner has gone by then.
    std::function<void(HandshakeStep&)> done;
    // What TlsSession::decrypt makes of the bytes.
    TlsSession::State state = TlsSession::State::Failed;
    std::string plaintext;
    std::string ciphertext;
  };

  explicit HandshakeThread(Loop& loop);
  HandshakeThread(const HandshakeThread&) = delete;
  HandshakeThread& operator=(const HandshakeThread&) = delete;
  ~HandshakeThread() { thread_.stop(); }

  void take(HandshakeStep step);

 private:
  std::shared_ptr<HandshakeStep> next_step();
  void do_step();

  Loop& loop_;
  std::mutex mutex_;
  std::deque<HandshakeStep> first_steps_;
  std::deque<HandshakeStep> later_steps_;
  boost::asio::thread_pool thread_{1};
};

}  // namespace tenwide::net
