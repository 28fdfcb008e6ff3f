#include <gmock/gmock.h>

#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

pb::Profile profile_seen_by(HallClient& client, const std::string& name) {
  client.send([&](pb::ClientMessage& m) { m.mutable_profile()->set_name(name); });
  return client.last(Kind::kProfile).profile();
}

pb::Best classic_best_of(HallClient& client) {
  client.send([](pb::ClientMessage& m) { m.mutable_best()->mutable_mode_id()->set_key("classic"); });
  return client.last(Kind::kBest).best();
}

void finish_a_game(HallClient& client, int lines) {
  client.play();
  client.clear_lines(lines);
  client.resign();
}

/// The host loses it.
void play_a_bot(HallRig& rig, HallClient& host, bool by_code) {
  host.create_room("Den", 2, by_code);
  host.add_bot(pb::BOT_NOVICE, 10);
  host.ready();
  host.send([](pb::ClientMessage& m) { m.mutable_start_match(); });
  rig.wait(4000);
  host.resign();
  host.leave();
}

pb::ClientMessage hello_claiming_to_be(const std::string& name, const std::string& other) {
  pb::ClientMessage hello = current_hello_from(name);
  for (const std::string& claimed : {other, other, name}) hello.mutable_hello()->add_other_names(claimed);
  return hello;
}

TEST(HallProfiles, ACodeRoomsMatchIsShownOnlyToAConnectionThatHasProvedTheName) {
  HallRig rig;
  HallClient ann(rig, current_hello_from("Ann"));
  play_a_bot(rig, ann, false);
  play_a_bot(rig, ann, true);
  EXPECT_EQ(profile_seen_by(ann, "").games_size(), 2);
  EXPECT_EQ(profile_seen_by(ann, "ANN").games_size(), 2);
  HallClient nobody(rig, current_hello_from(""));
  EXPECT_EQ(profile_seen_by(nobody, "Ann").games_size(), 1);
  HallClient eve(rig, hello_claiming_to_be("Eve", "Ann"));
  EXPECT_EQ(profile_seen_by(eve, "Ann").games_size(), 1);
  EXPECT_EQ(profile_seen_by(eve, "").games_size(), 0);
}

TEST(HallProfiles, OfflineTheGamesOfAPlayersOtherNamesAreTheirOwn) {
  HallRig rig({.trusts_other_names = true});
  HallClient before(rig, current_hello_from("Player"));
  finish_a_game(before, 3);
  const pb::Result first = before.result();
  play_a_bot(rig, before, true);
  HallClient ann(rig, hello_claiming_to_be("Ann", "Player"));
  EXPECT_EQ(classic_best_of(ann).game_id(), first.game_id());
  finish_a_game(ann, 1);
  EXPECT_EQ(ann.saving().previous_best().game_id(), first.game_id());
  const pb::Profile profile = profile_seen_by(ann, "");
  EXPECT_EQ(profile.games_size(), 3);
  EXPECT_THAT(profile.summaries(0).chart(),
              testing::ElementsAre(first.standings(0).score(), ann.snapshot().score()));
}

TEST(HallProfiles, BadRequestsAreRefusedWithTheirCause) {
  HallRig rig;
  HallClient nobody(rig, current_hello_from(""));
  const auto refusal_of = [&](const std::string& name, const std::string& mode) {
    nobody.send([&](pb::ClientMessage& m) {
      m.mutable_profile()->set_name(name);
      m.mutable_profile()->mutable_mode_id()->set_key(mode);
    });
    return nobody.refusal();
  };
  EXPECT_EQ(refusal_of("", ""), pb::Refusal::NAME_REQUIRED);
  EXPECT_EQ(refusal_of("\xFF", ""), pb::Refusal::BAD_NAME);
  EXPECT_EQ(refusal_of("Ann", "\xFF"), pb::Refusal::UNKNOWN_MODE);
  EXPECT_EQ(refusal_of("Ann", ""), pb::Refusal::NO_SUCH_PLAYER);
  nobody.send([](pb::ClientMessage& m) { m.mutable_best(); });
  EXPECT_EQ(nobody.refusal(), pb::Refusal::NAME_REQUIRED);
}

TEST(HallProfiles, OnlyAClientThatKnowsPagesGetsMoreThanEight) {
  HallRig rig;
  HallClient old(rig, "Old");
  HallClient ann(rig, current_hello_from("Ann"));
  EXPECT_EQ(classic_best_of(ann).game_id(), "");
  for (int game = 0; game < 9; ++game) {
    ann.play();
    ann.top_out();
  }
  EXPECT_TRUE(ann.saving().has_eighth_value());
  old.top(pb::MODE_CLASSIC, pb::VIEW_GAMES, true);
  const auto ask_for_more = [](pb::ClientMessage& m) { m.mutable_top()->set_limit(50); };
  ann.send(ask_for_more);
  EXPECT_EQ(ann.last(Kind::kTop).top().entries_size(), 9);
  EXPECT_EQ(old.inbox().count(Kind::kTop), 1U) << "a follower is not sent another's page";
  old.send(ask_for_more);
  EXPECT_EQ(old.last(Kind::kTop).top().entries_size(), 8);
}

}  // namespace
}  // namespace tenwide::test
