#include <gmock/gmock.h>

#include "tests/client/session/fake_network.hpp"
#include "tests/support/acts.hpp"

namespace tenwide::test {
namespace {

using client::LinkState;
using testing::ElementsAre;

class Admission : public testing::Test {
 protected:
  Admission() { await(world.add("Ada"), LinkState::Online); }

  void await(const FakeClient& device, LinkState state) {
    world.run_until([&] { return device.model().link.state == state; });
  }

  /// Its first link is still to come.
  FakeClient& device(std::string_view name, const std::vector<std::string>& stored) {
    FakeClient& made = world.add(name);
    for (const std::string& one : stored) made.wire->stored_names.push_back(text::parse_name(one).value());
    made.wire->on_sent = [this](const pb::ClientMessage& sent) {
      if (sent.has_hello()) names_sent.push_back(sent.hello().name());
    };
    made.wire->cut();
    await(made, LinkState::Failed);
    made.session.retry();
    return made;
  }

  void set_private(bool is_private) { world.rig.configure({.is_private = is_private}); }

  FakeWorld world;
  std::vector<std::string> names_sent;
};

TEST_F(Admission, AWatcherShowsItsStoredNamesOnlyWhileTheServerIsPrivate) {
  FakeClient& watcher = device("", {"Eve", "Ada"});
  watcher.session.watch("Bob", true);
  world.run_until([&] { return watcher.model().waiting; });
  EXPECT_THAT(std::exchange(names_sent, {}), ElementsAre(""));

  set_private(true);
  world.run_until([&] { return watcher.model().welcome->name() == "Ada"; });
  EXPECT_THAT(std::exchange(names_sent, {}), ElementsAre("", "Eve", "Ada"));
  EXPECT_EQ(watcher.model().activity, client::Activity::Watching);

  set_private(false);
  watcher.wire->cut();
  world.run_until([&] { return watcher.model().welcome->name().empty(); });
  EXPECT_THAT(names_sent, ElementsAre(""));
}

TEST_F(Admission, AStrangerTriesEightNamesAndThenStops) {
  set_private(true);
  const FakeClient& stranger = device("", {"1", "2", "3", "4", "5", "6", "7", "8", "Ada"});
  await(stranger, LinkState::Failed);
  world.run(20'000);
  EXPECT_EQ(stranger.model().link.failure->code, pb::Refusal::INVITATION_REQUIRED);
  EXPECT_EQ(names_sent.size(), 9U);
}

TEST_F(Admission, ANamesOtherSecretsAreTriedOnAPrivateServer) {
  set_private(true);
  FakeClient& ada = device("Ada", {});
  ada.wire->other_secrets = {std::exchange(ada.wire->secret, "a secret that is wrong")};
  ada.wire->cut();
  await(ada, LinkState::Failed);
  ada.session.retry();
  await(ada, LinkState::Online);
  EXPECT_THAT(names_sent, ElementsAre("Ada", "Ada"));
}

TEST_F(Admission, AKickIsFinalAndHasItsReason) {
  const FakeClient& bob = device("Bob", {});
  await(bob, LinkState::Online);
  world.rig.order(act_of(pb::Moderate::KICK, "Bob", "too loud"));
  world.run(20'000);
  EXPECT_EQ(bob.model().link.state, LinkState::Failed);
  EXPECT_EQ(bob.model().link.failure->reason, "too loud");
  EXPECT_THAT(names_sent, ElementsAre("Bob"));
}

}  // namespace
}  // namespace tenwide::test
