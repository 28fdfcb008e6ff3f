#include "server/net/handshake_thread.hpp"

#include <gmock/gmock.h>

#include <future>
#include <vector>

#include "server/net/certificate.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::net {
namespace {

TEST(HandshakeThread, FinishesHandshakesBeforeItBeginsOthers) {
  const test::TempFolder folder;
  ensure_self_signed(folder / "both.pem");
  const TlsIdentity identity(folder / "both.pem", folder / "both.pem");
  Loop loop;
  std::promise<void> all_queued;
  HandshakeThread thread(loop);
  // The thread discards a step that has no owner, and this one keeps it there until the others are queued.
  std::shared_ptr<void> delay(nullptr, [queued = all_queued.get_future().share()](void*) { queued.wait(); });
  thread.take({.first = false, .done = [delay = std::move(delay)](auto&) {}});

  const auto owner = std::make_shared<int>();
  std::vector<int> order;
  for (int number = 0; number < 4; ++number) {
    thread.take({std::make_unique<TlsSession>(identity), "\x16", number % 2 == 0, owner, [&, number](auto&) {
                   order.push_back(number);
                   if (order.size() == 4) loop.stop();
                 }});
  }
  all_queued.set_value();
  loop.run();
  EXPECT_THAT(order, testing::ElementsAre(1, 3, 0, 2));
}

}  // namespace
}  // namespace tenwide::net
