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

void HandshakeThread::take(HandshakeStep step) {
  const std::lock_guard lock(mutex_);
  (step.first ? first_steps_ : later_steps_).push_back(std::move(step));
  boost::asio::post(thread_, [this] { do_step(); });
}

std::shared_ptr<HandshakeThread::HandshakeStep> HandshakeThread::next_step() {
  const std::lock_guard lock(mutex_);
  std::deque<HandshakeStep>& steps = later_steps_.empty() ? first_steps_ : later_steps_;
  auto step = std::make_shared<HandshakeStep>(std::move(steps.front()));
  steps.pop_front();
  return step;
}

void HandshakeThread::do_step() {
  const std::shared_ptr<HandshakeStep> step = next_step();
  if (step->owner.expired()) return;
  try {
    step->state = step->session->decrypt(step->arrived, step->plaintext, step->ciphertext);
  } catch (const std::bad_alloc&) {
    step->state = TlsSession::State::Failed;
  }
  loop_.post([step] {
    if (const auto alive = step->owner.lock()) step->done(*step);
  });
}

}  // namespace tenwide::net
