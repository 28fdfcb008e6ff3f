#include <gmock/gmock.h>

#include "tests/client/session/fake_network.hpp"

namespace tenwide::test {
namespace {

text::Code code_from(FakeWorld& world, FakeClient& owner, pb::CodeKind kind) {
  owner.session.request_code(kind);
  world.run_until([&] { return owner.model().new_code.has_value(); });
  return owner.model().new_code->code;
}

bool link_is(const FakeClient& device, client::LinkState state) {
  return device.model().link.state == state;
}

/// Another device than the one that `FakeWorld::add` makes.
FakeClient& add_phone(FakeWorld& world, const text::Code& code) {
  FakeClient& phone = world.add("Ada", {}, {.code = code});
  phone.wire->secret = "the secret of a phone";
  phone.wire->cut();
  world.step();
  phone.session.retry();
  return phone;
}

TEST(SessionCodes, ADeviceThatNeverHeardTheAnswerGetsInWithTheSpentCodeAndThenSendsItNoMore) {
  FakeWorld world;
  FakeClient& phone = add_phone(world, code_from(world, world.add("Ada"), pb::CODE_PAIRING));
  bool spent = false;
  phone.wire->on_served = [&](const pb::ServerMessage& message) { spent |= message.has_welcome(); };
  phone.wire->deaf = true;
  world.run_until([&] { return link_is(phone, client::LinkState::Failed); });
  ASSERT_TRUE(spent);
  phone.wire->deaf = false;
  phone.session.retry();
  world.run_until([&] { return link_is(phone, client::LinkState::Online); });

  phone.wire->on_sent = [](const pb::ClientMessage& sent) { EXPECT_FALSE(sent.hello().has_use_code()); };
  phone.wire->cut();
  world.step();
  world.run_until([&] { return link_is(phone, client::LinkState::Online); });
  EXPECT_EQ(phone.model().welcome->name(), "Ada");
}

TEST(SessionCodes, ARequestOutlivesADroppedLinkAndLeavesTheGameAlone) {
  FakeWorld world;
  FakeClient& ada = world.playing("Ada", {"classic"});
  ada.session.request_code(pb::CODE_RECOVERY);
  ada.wire->cut();
  world.run_until([&] { return ada.model().new_code.has_value(); });
  EXPECT_TRUE(ada.model().welcome->has_recovery_code());
  EXPECT_EQ(ada.model().activity, client::Activity::Solo);
  const FakeClient& phone = add_phone(world, ada.model().new_code->code);
  world.run_until([&] { return link_is(phone, client::LinkState::Online); });
}

TEST(SessionCodes, AServerOfRelease1ClaimsNothingAndIsAskedForNoCode) {
  FakeWorld world(ServerRelease::V10);
  const FakeClient& phone = add_phone(world, text::parse_code("7GK2M-X9QDA").value());
  world.run_until([&] { return link_is(phone, client::LinkState::Failed); });
  EXPECT_EQ(phone.model().link.failure->code, pb::Refusal::SERVER_TOO_OLD);

  FakeClient& ada = world.add("Ada");
  ada.session.request_code(pb::CODE_PAIRING);
  world.run_until([&] { return link_is(ada, client::LinkState::Online); });
  EXPECT_EQ(ada.session.take_refusal().value().code(), pb::Refusal::SERVER_TOO_OLD);
}

TEST(SessionCodes, ARecoveryCodeThatIsSentForAPairingCodeIsNeverShownAsOne) {
  FakeWorld world;
  FakeClient& ada = world.add("Ada");
  ada.wire->on_sent = [](pb::ClientMessage& sent) {
    if (sent.has_code()) sent.mutable_code()->set_kind(pb::CODE_RECOVERY);
  };
  ada.session.request_code(pb::CODE_PAIRING);
  world.run_until([&] { return link_is(ada, client::LinkState::Failed); });
  EXPECT_FALSE(ada.model().new_code);
}

}  // namespace
}  // namespace tenwide::test
