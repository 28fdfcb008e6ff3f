#include <gmock/gmock.h>

#include "tests/server/hall/client.hpp"
#include "tests/support/acts.hpp"

namespace tenwide::test {
namespace {

using Act = pb::Moderate;

class LiveModeration : public testing::Test {
 protected:
  LiveModeration() { rig.tell(community); }

  HallClient from(const std::string& address, const std::string& name) {
    HallClient client(rig, hall::Origin{.address = address, .ip = *ip::parse_ip(address)});
    client.send(current_hello_from(name));
    return client;
  }
  static void moderate(HallClient& client, const Act& act) {
    client.send([&](pb::ClientMessage& message) { *message.mutable_moderate() = act; });
  }
  void share_a_room() {
    ann.join_room("Den");
    bob.join_room("Den");
    old.watch_room("Den");
  }

  HallRig rig;
  store::CommunityState community{.moderators = {"mo"}};
  HallClient mo = from("192.0.2.1", "Mo");
  HallClient ann = from("198.51.100.7", "Ann");
  HallClient bob = from("203.0.113.9", "Bob");
  HallClient old{rig, "Old"};
};

TEST_F(LiveModeration, WhoListsEveryoneByNameWithAddressAndActivity) {
  from("192.0.2.50", "");
  bob.play();
  ann.create_room("Den", 4, true);
  old.watch("Bob");
  const pb::ServerMessage answer = rig.order(act_of(Act::LIST_ONLINE));
  std::vector<std::string> rows;
  for (const auto& row : answer.moderated().rows())
    rows.push_back(row.name() + " " + row.address() + " " + row.activity() + row.room());
  EXPECT_THAT(rows, testing::ElementsAre("Ann 198.51.100.7 room" + ann.room().code(), "Bob 203.0.113.9 solo",
                                         "Mo 192.0.2.1 idle", "Old 127.0.0.1 watching", " 192.0.2.50 idle"));
  moderate(mo, act_of(Act::LIST_ONLINE, " AN "));
  EXPECT_EQ(mo.last(Kind::kModerated).moderated().total(), 1U);
  moderate(mo, act_of(Act::LIST_ONLINE, "192.0.2."));
  EXPECT_EQ(mo.last(Kind::kModerated).moderated().total(), 2U);
}

TEST_F(LiveModeration, NoActIsOpenToSomeoneWhoIsNoModerator) {
  HallClient nameless = from("192.0.2.50", "");
  for (int kind = Act::Act_MIN; kind <= Act::Act_MAX; ++kind) {
    for (HallClient* const client : {&ann, &nameless}) {
      client->inbox().messages.clear();
      moderate(*client, act_of(static_cast<Act::Act>(kind), "Bob", "text"));
      EXPECT_EQ(client->refusal(), pb::Refusal::NOT_MODERATOR) << kind;
    }
  }
  EXPECT_FALSE(bob.inbox().closed);
}

TEST_F(LiveModeration, TheRoleComesAndGoesWithoutReconnecting) {
  EXPECT_TRUE(mo.last(Kind::kRights).rights().moderator());
  rig.tell(store::CommunityState{});
  EXPECT_FALSE(mo.last(Kind::kRights).rights().moderator());
  moderate(mo, act_of(Act::KICK, "Bob"));
  EXPECT_EQ(mo.refusal(), pb::Refusal::NOT_MODERATOR);
  EXPECT_EQ(old.inbox().count(Kind::kRights) + ann.inbox().count(Kind::kRights), 0U);
}

TEST_F(LiveModeration, AKickEndsTheNamesConnectionsAndGameButIsNoBan) {
  ann.play();
  moderate(mo, act_of(Act::KICK, "ANN", "calm down"));
  EXPECT_EQ(ann.refusal(), pb::Refusal::KICKED);
  EXPECT_EQ(ann.last(Kind::kRefusal).refusal().reason(), "calm down");
  EXPECT_TRUE(ann.inbox().closed);
  EXPECT_EQ(rig.hall().metrics().tables, 0U);
  EXPECT_THAT(rig.order(act_of(Act::KICK, "Ann")).refusal().text(), testing::HasSubstr("not connected"));
  EXPECT_FALSE(from("198.51.100.7", "Ann").inbox().closed);
}

TEST_F(LiveModeration, AModeratorCannotShutOutModeratorsOrStopTheServer) {
  for (const Act& act :
       {act_of(Act::KICK, "Mo"), act_of(Act::BAN_ADDRESS, "192.0.2.0/24"), act_of(Act::DRAIN)}) {
    mo.inbox().messages.clear();
    moderate(mo, act);
    EXPECT_EQ(mo.refusal(), pb::Refusal::BAD_ACT);
  }
  EXPECT_FALSE(rig.hall().status().draining);
  EXPECT_EQ(rig.order(act_of(Act::KICK, "Mo")).moderated().total(), 1U);
}

TEST_F(LiveModeration, AnAddressBanTakesItsRangeAtOnceAndEnds) {
  ann.play();
  const store::Sanction terms{"spam", rig.unix_time() + kMinute};
  community.address_bans[*ip::parse_range("198.51.100.0/24")] = terms;
  community.address_bans[*ip::parse_range("198.51.0.0/16")] = {"over", rig.unix_time() - 1};
  rig.tell(community);
  EXPECT_EQ(ann.refusal(), pb::Refusal::BANNED);
  EXPECT_EQ(rig.hall().metrics().tables, 0U);
  EXPECT_FALSE(bob.inbox().closed);
  for (const char* const name : {"New", ""}) {
    const pb::Refusal refusal = from("198.51.100.200", name).last(Kind::kRefusal).refusal();
    EXPECT_EQ(refusal.until_ms(), terms.until_ms);
    EXPECT_THAT(refusal.text(), testing::EndsWith("Z: spam"));
  }
  rig.wait(kMinute);
  EXPECT_FALSE(from("198.51.100.200", "New").inbox().closed);
}

TEST_F(LiveModeration, AMuteSilencesOneNameUntilItEnds) {
  share_a_room();
  community.mutes["ann"] = {"rude", rig.unix_time() + 2 * kSecond};
  rig.tell(community);
  EXPECT_TRUE(ann.last(Kind::kRights).rights().muted());
  ann.say("one");
  EXPECT_EQ(ann.refusal(), pb::Refusal::MUTED);
  bob.say("two");
  EXPECT_EQ(old.inbox().count(Kind::kChat), 1U);
  rig.wait(10 * kSecond);
  EXPECT_FALSE(ann.last(Kind::kRights).rights().muted());
  ann.say("three");
  EXPECT_EQ(old.last(Kind::kChat).chat().text(), "three");
}

TEST_F(LiveModeration, EitherTheSettingOrTheSwitchTurnsChatOff) {
  share_a_room();
  for (const bool by_setting : {true, false}) {
    rig.configure({.chat = !by_setting});
    rig.tell(store::CommunityState{.chat_off = !by_setting});
    old.inbox().messages.clear();
    old.say("hello");
    EXPECT_EQ(old.refusal(), pb::Refusal::CHAT_OFF);
    EXPECT_TRUE(ann.last(Kind::kRights).rights().chat_off());
  }
  EXPECT_EQ(ann.inbox().count(Kind::kChat), 0U);
}

TEST_F(LiveModeration, ClosingARoomSendsEveryoneOutAndItsMatchCountsForNobody) {
  share_a_room();
  rig.wait(4000);
  EXPECT_EQ(rig.order(act_of(Act::CLOSE_ROOM, "den")).moderated().total(), 3U);
  for (const HallClient* const client : {&ann, &bob, &old}) {
    EXPECT_TRUE(client->last(Kind::kLeft).left().closed());
    EXPECT_EQ(client->inbox().count(Kind::kLeft), 1U);
  }
  EXPECT_EQ(ann.saving().state(), pb::Saving::NOT_KEPT);
  EXPECT_EQ(rig.hall().metrics().rooms + rig.hall().metrics().tables, 0U);
  EXPECT_EQ(rig.order(act_of(Act::CLOSE_ROOM, "den")).refusal().code(), pb::Refusal::BAD_ACT);
}

TEST_F(LiveModeration, ClosingARatedSetForfeitsNothing) {
  for (const bool between_matches : {false, true}) {
    ann.quick_match();
    bob.quick_match();
    rig.wait(4000);
    if (between_matches) bob.resign();
    rig.wait(100);
    EXPECT_EQ(rig.order(act_of(Act::CLOSE_ROOM, ann.room().name())).moderated().total(), 2U);
    rig.wait(20'000);
    EXPECT_EQ(ann.top(pb::MODE_VERSUS).entries_size(), 0);
    EXPECT_EQ(rig.hall().metrics().rooms, 0U);
  }
}

TEST_F(LiveModeration, APrivateRoomIsClosedByItsCodeOrByANameThatOnlyItHas) {
  ann.create_room("Den", 4, true);
  bob.create_room("Den", 4, true);
  EXPECT_THAT(rig.order(act_of(Act::CLOSE_ROOM, "Den")).refusal().text(), testing::HasSubstr("code"));
  rig.order(act_of(Act::CLOSE_ROOM, ann.room().code()));
  EXPECT_EQ(bob.inbox().count(Kind::kLeft), 0U);
  rig.order(act_of(Act::CLOSE_ROOM, "Den"));
  EXPECT_EQ(rig.hall().metrics().rooms, 0U);
}

TEST_F(LiveModeration, AnnouncementsReachOldClientsAsChatInARoom) {
  rig.configure({.server_name = "Club", .motd = "Be kind"});
  EXPECT_EQ(ann.last(Kind::kNotice).notice().kind(), pb::Notice::MOTD);
  EXPECT_EQ(from("192.0.2.50", "").last(Kind::kWelcome).welcome().motd(), "Be kind");
  share_a_room();
  EXPECT_EQ(old.last(Kind::kChat).chat().text(), "Be kind");

  moderate(mo, act_of(Act::SAY, "", " Lunch\x1b is over "));
  EXPECT_EQ(ann.last(Kind::kNotice).notice().text(), "Lunch is over");
  EXPECT_EQ(ann.last(Kind::kNotice).notice().name(), "Mo");
  EXPECT_EQ(old.last(Kind::kChat).chat().name(), "Club");
  EXPECT_EQ(old.last(Kind::kChat).chat().text(), "Lunch is over");
  EXPECT_EQ(old.inbox().count(Kind::kNotice) + ann.inbox().count(Kind::kChat), 0U);

  EXPECT_EQ(rig.hall().status().announcement, "Lunch is over");
  rig.wait(10 * kMinute);
  EXPECT_EQ(rig.hall().status().announcement, std::nullopt);
  for (const std::string& bad : {std::string(" "), std::string(201, 'a'), std::string("\xff")})
    EXPECT_EQ(rig.order(act_of(Act::SAY, "", bad)).refusal().code(), pb::Refusal::BAD_ACT);
}

TEST_F(LiveModeration, TheLogTiesANameToEachOfItsAddressesOnce) {
  from("198.51.100.7", "Ann");
  from("198.51.100.8", "Ann");
  EXPECT_THAT(rig.log_lines, testing::Contains("198.51.100.7: connected as Ann").Times(1));
  EXPECT_THAT(rig.log_lines, testing::Contains("198.51.100.8: connected as Ann"));
}

TEST_F(LiveModeration, MakingTheServerPrivateTurnsOutThoseWithNoName) {
  const HallClient nameless = from("192.0.2.50", "");
  rig.configure({.is_private = true});
  EXPECT_EQ(nameless.refusal(), pb::Refusal::INVITATION_REQUIRED);
  EXPECT_FALSE(old.inbox().closed);
}

}  // namespace
}  // namespace tenwide::test
