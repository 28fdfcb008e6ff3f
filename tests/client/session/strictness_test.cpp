#include <gtest/gtest.h>

#include <functional>
#include <vector>

#include "client/session/checks.hpp"
#include "common/replay/file.hpp"
#include "tests/client/session/each_release.hpp"

namespace tenwide::test {
namespace {

static_assert(client::kLargestDownload == replay::kMaxFileBytes);

using Edit = std::function<void(pb::ServerMessage&)>;

pb::ServerMessage made_by(const Edit& edit) {
  pb::ServerMessage message;
  edit(message);
  return message;
}

std::string some_game_id() {
  std::string id(24, 'a');
  return id;
}

pb::Table& sound_table(pb::ServerMessage& message) {
  message.mutable_table()->set_game_id(some_game_id());
  message.mutable_table()->add_seats()->set_name("Ada");
  return *message.mutable_table();
}

using Strictness = EachRelease;
INSTANTIATE_TEST_SUITE_P(Server, Strictness, each_release());

TEST_P(Strictness, MarksThatMakeNoSenseAreDropped) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"});
  ada.session.receive(made_by([&](pb::ServerMessage& m) {
    m.mutable_saving()->set_game_id(ada.model().table->game_id);
    m.mutable_saving()->set_flag(static_cast<pb::Flag>(77));
    m.mutable_saving()->set_provisional(true);
  }));
  EXPECT_EQ(ada.model().table->saving.value().flag(), pb::FLAG_NONE);
  EXPECT_FALSE(ada.model().table->saving->provisional());

  ada.session.request_top({"classic"}, pb::VIEW_GAMES);
  ada.session.receive(made_by([](pb::ServerMessage& m) {
    pb::Top::Entry& entry = *m.mutable_top()->add_entries();
    entry.set_name("Ada");
    entry.set_provisional(true);
  }));
  EXPECT_FALSE(ada.model().top.value().entries(0).provisional());
}

TEST_P(Strictness, NonsenseEndsTheLinkForGood) {
  using Message = pb::ServerMessage;
  const std::vector<Edit> nonsense{
      [](Message& m) { m.mutable_welcome()->set_protocol_version(1); },
      [](Message& m) { m.mutable_snapshot()->set_seat(1); },
      [](Message& m) { m.mutable_snapshot()->set_field("short!"); },
      [](Message& m) { m.mutable_pong()->set_token(1000); },
      [](Message& m) { sound_table(m).clear_seats(); },
      [](Message& m) { sound_table(m).set_own_seat(1); },
      [](Message& m) { sound_table(m).set_followed_seat(1); },
      [](Message& m) { sound_table(m).set_mode(static_cast<pb::Mode>(9)); },
      [](Message& m) { sound_table(m).set_game_id("../../etc/passwd"); },
      [](Message& m) { m.mutable_result()->set_game_id(some_game_id()); },
      [](Message& m) { m.mutable_saving()->set_game_id("\x1b[2J"); },
      [](Message& m) { m.mutable_top()->add_entries(); },
      [](Message& m) { m.mutable_games()->add_entries()->set_name("Ada"); },
      [](Message& m) { m.mutable_room()->set_capacity(101); },
      [](Message& m) { m.mutable_chat()->set_text("from nobody"); },
      [](Message& m) {
        m.mutable_replay()->set_game_id(some_game_id());
        m.mutable_replay()->set_data("x");
        m.mutable_replay()->set_total(1U << 30);
      },
  };
  FakeWorld world(GetParam());
  int number = 0;
  for (const Edit& edit : nonsense) {
    FakeClient& player = world.playing("Player " + std::to_string(++number), {"classic"});
    player.session.receive(made_by(edit));
    world.run(1000);
    ASSERT_EQ(player.model().link.state, client::LinkState::Failed) << number;
    EXPECT_EQ(player.model().link.failure->cause, client::Failure::Cause::BadMessage);
  }
}

TEST_P(Strictness, UnknownMessagesAndCodesAreTolerated) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"});
  ada.session.receive({});
  ada.session.receive(made_by([](pb::ServerMessage& m) {
    m.mutable_refusal()->set_code(static_cast<pb::Refusal::Code>(900));
    m.mutable_refusal()->set_request(900);
  }));
  EXPECT_EQ(ada.model().link.state, client::LinkState::Online);
  EXPECT_EQ(ada.session.take_refusal().value().code(), pb::Refusal::UNKNOWN);
}

TEST_P(Strictness, AnUnknownPhaseCountsAsWaiting) {
  constexpr auto kUnknown = static_cast<pb::Phase>(9);
  FakeWorld world(GetParam());
  FakeClient& ada = world.add("Ada");
  ada.wire->on_served = [](pb::ServerMessage& m) {
    if (m.has_room()) m.mutable_room()->set_phase(kUnknown);
    if (m.has_rooms()) m.mutable_rooms()->mutable_entries(0)->set_phase(kUnknown);
  };
  ada.session.create_room("Den", {"versus"}, 4, false);
  ada.session.request_rooms();
  world.run(1000);
  EXPECT_EQ(ada.model().link.state, client::LinkState::Online);
  EXPECT_EQ(ada.model().room.value().state.phase(), pb::PHASE_WAITING);
  EXPECT_EQ(ada.model().rooms.value().entries(0).phase(), pb::PHASE_WAITING);
}

TEST_P(Strictness, AnUnknownSavingStateOrViewIsSkipped) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"});
  ada.session.request_top({"classic"}, pb::VIEW_GAMES, "Ada");
  ada.session.receive(made_by([&](pb::ServerMessage& m) {
    m.mutable_saving()->set_game_id(ada.model().table->game_id);
    m.mutable_saving()->set_state(static_cast<pb::Saving::State>(9));
  }));
  ada.session.receive(made_by([](pb::ServerMessage& m) {
    m.mutable_top()->set_player("Ada");
    m.mutable_top()->set_view(static_cast<pb::View>(9));
  }));
  EXPECT_FALSE(ada.model().table->saving);
  EXPECT_FALSE(ada.model().top);
  world.run(500);
  EXPECT_EQ(ada.model().link.state, client::LinkState::Online);
  EXPECT_TRUE(ada.model().top);
}

TEST_P(Strictness, ALongerTopListIsCutToEight) {
  FakeWorld world(GetParam());
  FakeClient& fan = world.add("");
  fan.wire->on_served = [](pb::ServerMessage& m) {
    for (int row = 0; m.has_top() && row < 20; ++row) m.mutable_top()->add_entries()->set_name("Ada");
  };
  fan.session.request_top({"classic"}, pb::VIEW_GAMES);
  world.run(1000);
  EXPECT_EQ(fan.model().top.value().entries_size(), 8);
}

TEST_P(Strictness, AnUnknownFeatureOrAnUnknownMessageBeforeTheWelcomeIsSkipped) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.add("Ada");
  ada.wire->on_served = [&](pb::ServerMessage& m) {
    if (!m.has_welcome()) return;
    m.mutable_welcome()->add_features(static_cast<pb::Feature>(99));
    ada.wire->deliver({});
  };
  ada.session.play({"classic"});
  world.run(1000);
  EXPECT_TRUE(ada.board().falling);
}

TEST_P(Strictness, TextCannotDriveATerminal) {
  FakeWorld world(GetParam());
  FakeClient& ada = world.playing("Ada", {"classic"});
  ada.session.receive(
      made_by([](pb::ServerMessage& m) { sound_table(m).mutable_seats(0)->set_name("\x1b[2J\n"); }));
  EXPECT_EQ(ada.model().table->seats[0].name, "\uFFFD[2J\uFFFD");
  ada.session.receive(made_by([](pb::ServerMessage& m) {
    m.mutable_refusal()->set_text("\a" + std::string(100'000, 'x'));
    m.mutable_refusal()->set_fatal(true);
  }));
  EXPECT_TRUE(ada.model().link.failure.value().text.starts_with("\uFFFDxx"));
  EXPECT_LT(ada.model().link.failure->text.size(), 500U);
}

}  // namespace
}  // namespace tenwide::test
