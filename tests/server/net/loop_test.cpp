#include "server/net/loop.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <stdexcept>

namespace tenwide::net {
namespace {

TEST(Loop, KeepsItsTimersAfterOneThrows) {
  Loop loop;
  Timer faulty(loop.timers(), [] { throw std::logic_error("a fault"); });
  Timer later(loop.timers(), [&] { loop.stop(); });
  faulty.set(loop.now());
  EXPECT_THROW(loop.run(), std::logic_error);
  later.set(loop.now() + 1);
  loop.run();
  EXPECT_FALSE(later.time());
}

TEST(Loop, WakesForATimerThatIsSetAheadOfTheOneThatItWaitsFor) {
  Loop loop;
  Timer distant(loop.timers(), [] { FAIL(); });
  Timer cancelled(loop.timers(), [] { FAIL(); });
  Timer soon(loop.timers(), [&] { loop.stop(); });
  distant.set(loop.now() + kHour);
  loop.post([&] {
    cancelled.set(loop.now());
    soon.set(loop.now() + 2);
    cancelled.cancel();
  });
  loop.run();
  EXPECT_TRUE(distant.time());
}

TEST(Loop, KeepsTakingASignalAfterItsHandlerThrows) {
  Loop loop;
  loop.on_signal(SIGUSR1, [] { throw std::logic_error("a fault"); });
  for (int count = 0; count < 2; ++count) {
    std::raise(SIGUSR1);
    EXPECT_THROW(loop.run(), std::logic_error);
  }
}

}  // namespace
}  // namespace tenwide::net
