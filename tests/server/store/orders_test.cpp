#include "server/store/orders.hpp"

#include <fmt/format.h>

#include <future>

#include "common/text/format.hpp"
#include "server/store/sqlite/presence.hpp"
#include "tests/server/store/community_rig.hpp"
#include "tests/support/process.hpp"

namespace tenwide::store {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

class Ordering : public CommunityRig {
 protected:
  /// As a command that was then killed.
  void leave_order(std::int64_t at) {
    run_sql(file(), fmt::format("INSERT INTO orders (at_ms, act, taken) VALUES ({}, x'{}', 0)", at,
                                text::to_hex(test::act_of(M::DRAIN).SerializeAsString())));
  }

  std::future<pb::Moderated> give(M::Act kind) {
    return std::async(std::launch::async,
                      [this, kind] { return give_order(folder.path(), test::act_of(kind)); });
  }

  Order next_order() {
    std::vector<StoreResponse> news;
    test::eventually([&] {
      now = present_time();
      news = store->serve_all({});
      std::erase_if(news, [](const StoreResponse& one) { return !std::holds_alternative<Order>(one); });
      return !news.empty();
    });
    return std::get<Order>(news.at(0));
  }

  std::string orders_left() { return run_sql(file(), "SELECT count(*) FROM orders"); }
};

TEST_F(Ordering, AnOrderIsDeliveredOnceAndLaterPurged) {
  leave_order(now);
  EXPECT_EQ(std::get<Order>(store->serve_all({}).at(0)).act.act(), M::DRAIN);
  EXPECT_THAT(store->serve_all({}), IsEmpty());
  now += kOrderLifeMs;
  EXPECT_THAT(store->serve_all({}), IsEmpty());
  EXPECT_EQ(orders_left(), "0");
}

TEST_F(Ordering, AStaleOrderAndOneForAnEarlierServerAreNeverDelivered) {
  leave_order(now - kOrderLifeMs);
  EXPECT_THAT(store->serve_all({}), IsEmpty());
  leave_order(now);
  start();
  EXPECT_THAT(store->serve_all({}), IsEmpty());
  EXPECT_EQ(orders_left(), "0");
}

TEST_F(Ordering, AnAnswerLeavesNoAddressInTheFiles) {
  reopen();
  std::future<pb::Moderated> command = give(M::LIST_ONLINE);
  AnswerOrder reply{next_order().id};
  for (int row = 0; row < 2000; ++row)
    reply.answer.mutable_moderated()->add_rows()->set_address("203.0.113.77");
  store->serve(reply);
  EXPECT_EQ(command.get().rows_size(), 2000);
  EXPECT_EQ(orders_left(), "0");
  for (const char* name : {"tenwide.db", "tenwide.db-wal"})
    EXPECT_EQ(test::contents_of(folder / name).find("203.0.113.77"), std::string::npos) << name;
}

TEST_F(Ordering, ACommandSaysSoWhenTheServerStopsOrNoneRuns) {
  reopen();
  const auto first_run = running_server(folder.path());
  std::future<pb::Moderated> command = give(M::DRAIN);
  next_order();
  reopen();
  EXPECT_NE(running_server(folder.path()), first_run);
  EXPECT_THAT(refusal_of([&] { command.get(); }).what(), HasSubstr("stopped before it answered"));
  store.reset();
  EXPECT_THAT(refusal_of([&] { give(M::LIST_ONLINE).get(); }).what(), HasSubstr("no server is running"));
  EXPECT_EQ(orders_left(), "0");
}

}  // namespace
}  // namespace tenwide::store
