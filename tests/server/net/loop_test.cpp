#include "server/net/loop.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <stdexcept>

namespace tenwide::net {
namespace {

TEST(Loop, KeepsItsAlarmsAfterOneThrows) {
  Loop loop;
  Alarm faulty(loop, [] { throw std::logic_error("a fault"); });
  Alarm later(loop, [&] { loop.stop(); });
  faulty.set_in(0);
  EXPECT_THROW(loop.run(), std::logic_error);
  later.set_in(1);
  loop.run();
  EXPECT_FALSE(later.at());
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
