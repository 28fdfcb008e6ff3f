#include "tests/client/session/each_release.hpp"

namespace tenwide::test {
namespace {

pb::ServerMessage notice_of(pb::Notice::Kind kind, const std::string& words, std::uint32_t in_ms = 0) {
  pb::ServerMessage message;
  message.mutable_notice()->set_kind(kind);
  message.mutable_notice()->set_text(words);
  message.mutable_notice()->set_in_ms(in_ms);
  return message;
}

TEST(SessionNotices, TheMessageOfTheDayIsGivenOnceThoughTheLinkDrops) {
  FakeWorld world;
  FakeClient& ada = world.add("Ada");
  ada.wire->on_served = [](pb::ServerMessage& message) {
    if (message.has_welcome()) message.mutable_welcome()->set_motd("Be kind\x1b[2J");
  };
  world.run(1000);
  EXPECT_EQ(ada.model().motd, "Be kind\uFFFD[2J");
  EXPECT_EQ(ada.session.take_notice().value().text(), ada.model().motd);
  ada.wire->cut();
  world.run(2000);
  EXPECT_EQ(ada.wire->opens, 2);
  EXPECT_FALSE(ada.session.take_notice());

  ada.session.receive(notice_of(pb::Notice::MOTD, ""));
  EXPECT_EQ(ada.model().motd, "");
  EXPECT_FALSE(ada.session.take_notice());
}

TEST(SessionNotices, WhatIsSaidIsCutShortAndKeptInTheChat) {
  FakeWorld world;
  FakeClient& ada = world.add("Ada");
  ada.session.create_room("Den", {"versus"}, 2, false);
  world.run(1000);
  ada.session.receive(notice_of(pb::Notice::SAID, std::string(300, 'x')));
  const std::string words = std::string(200, 'x') + "…";
  EXPECT_EQ(ada.session.take_notice().value().text(), words);
  ASSERT_EQ(ada.model().room.value().chat.size(), 1U);
  EXPECT_EQ(ada.model().room->chat.front().text, words);
  EXPECT_TRUE(ada.model().room->chat.front().announced);
}

TEST(SessionNotices, ADrainEndsWithTheServerThatAnnouncedIt) {
  FakeWorld world;
  FakeClient& ada = world.add("Ada");
  world.run(1000);
  ada.session.receive(notice_of(pb::Notice::DRAINING, "", 90'000));
  EXPECT_EQ(ada.model().stops_at, ada.now() + 90'000);
  world.rig.restart(true);
  world.run(3000);
  EXPECT_EQ(ada.model().link.state, client::LinkState::Online);
  EXPECT_FALSE(ada.model().stops_at);
}

TEST(SessionReports, AnOldServerIsNeverAsked) {
  FakeWorld world(ServerRelease::V10);
  FakeClient& ada = world.add("Ada");
  pb::Moderate list;
  list.set_act(pb::Moderate::LIST_ONLINE);
  ada.session.moderate(list);
  ada.session.report("Bob", "", "rude");
  world.run(1000);
  EXPECT_EQ(ada.model().act_answer.value().refusal().code(), pb::Refusal::SERVER_TOO_OLD);
  EXPECT_EQ(ada.session.take_refusal().value().code(), pb::Refusal::SERVER_TOO_OLD);
  EXPECT_EQ(ada.model().link.state, client::LinkState::Online);
}

}  // namespace
}  // namespace tenwide::test
