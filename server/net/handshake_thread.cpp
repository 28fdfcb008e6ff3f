#include "server/net/handshake_thread.hpp"

#include <unistd.h>

#include <boost/asio/post.hpp>
#include <tuple>
#include <utility>

namespace tenwide::net {

HandshakeThread::HandshakeThread(Loop& loop) : loop_(loop) {
#ifdef __linux__
  // With one core, games come first. On Linux this changes only the thread that calls it.
  boost::asio::post(thread_, [] { std::ignore = ::nice(3); });
#endif
}

void HandshakeThread::take(HandshakeStep step, std::weak_ptr<void> owner,
                           std::function<void(HandshakeStep&)> done) {
  boost::asio::post(thread_, [this, step = std::make_shared<HandshakeStep>(std::move(step)),
                              owner = std::move(owner), done = std::move(done)] {
    if (owner.expired()) return;
    try {
      step->state = step->session->decrypt(step->arrived, step->plaintext, step->ciphertext);
    } catch (const std::bad_alloc&) {
      step->state = TlsSession::State::Failed;
    }
    loop_.post([step, owner, done] {
      if (const auto alive = owner.lock()) done(*step);
    });
  });
}

}  // namespace tenwide::net
