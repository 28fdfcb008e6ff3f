// The fourth law, on every message that the real hall sends: the seed stays on the server until the end.
#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <string>
#include <vector>

#include "common/text/format.hpp"
#include "common/wire/values.hpp"
#include "tests/server/hall/client.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::test {
namespace {

/// Each half and each quarter of the seed, in every form that a field of a message could give it.
std::vector<std::string> traces_of(const std::string& seed) {
  std::vector<std::string> traces;
  for (const std::size_t size : {8, 4}) {
    for (std::size_t at = 0; at < seed.size(); at += size) {
      const std::string forwards = seed.substr(at, size);
      const std::string backwards(forwards.rbegin(), forwards.rend());
      std::uint64_t number = 0;
      for (const char byte : backwards) number = number << 8 | static_cast<unsigned char>(byte);
      pb::Ping ping;
      ping.set_token(number);
      const std::string varint = ping.SerializeAsString().substr(1);
      traces.insert(traces.end(), {forwards, backwards, text::to_hex(forwards), text::to_hex(backwards),
                                   std::to_string(number), varint});
    }
  }
  return traces;
}

class SeedLaw : public testing::Test {
 protected:
  HallClient& connect(const std::string& name) {
    return clients_.emplace_back(rig_, current_hello_from(name));
  }

  /// Asks for all that could tell of the game.
  static void pry(HallClient& client, const std::string& game_id) {
    client.games();
    client.rooms();
    client.top();
    client.send([&](pb::ClientMessage& message) { message.mutable_replay()->set_game_id(game_id); });
    EXPECT_EQ(client.inbox().count(Kind::kReplay), 0U);
  }

  /// Only the replay, once `finish` has ended the game, tells the test what the seed was.
  void expect_secret_until(const std::string& game_id, const std::function<void()>& finish) {
    std::vector<pb::ServerMessage> early;
    for (const HallClient& client : clients_) {
      early.insert(early.end(), client.inbox().messages.begin(), client.inbox().messages.end());
    }
    finish();
    rig_.wait(2000);
    const pb::Replay replay = HallClient(rig_, "").replay(game_id);
    ASSERT_EQ(replay.seed().size(), wire::kSeedBytes);
    const std::vector<std::string> traces = traces_of(replay.seed());
    const auto shows_seed = [&](const std::string& bytes) {
      return std::ranges::any_of(traces,
                                 [&](const auto& trace) { return bytes.find(trace) != std::string::npos; });
    };
    ASSERT_TRUE(shows_seed(replay.SerializeAsString()));
    ASSERT_GT(std::ranges::count_if(early, &pb::ServerMessage::has_snapshot), 10);
    for (const pb::ServerMessage& message : early) {
      ASSERT_FALSE(shows_seed(message.SerializeAsString())) << "in a message of kind " << message.kind_case();
    }
    clients_.clear();
  }

  HallRig rig_;
  std::deque<HallClient> clients_;
};

TEST_F(SeedLaw, HoldsInASoloGameThroughAPauseADroppedLinkAndARestart) {
  for (const rules::SharedRuleset& mode : modes::built_in().all()) {
    SCOPED_TRACE(mode->id.key);
    HallClient& player = connect("Ann");
    player.play(mode->id);
    const std::string game_id = player.table().game_id();
    HallClient& watcher = connect("");
    watcher.watch("Ann");
    player.clear_lines(2);
    for (int step = 0; step < 5; ++step) player.act(pb::ACTION_SOFT);
    player.pause(true);
    pry(player, game_id);
    pry(watcher, game_id);
    player.disconnect();
    connect("Ann").resume(game_id);
    rig_.restart(true);
    HallClient& again = connect("Ann");
    again.resume(game_id);
    pry(again, game_id);
    expect_secret_until(game_id, [&] { again.resign(); });
  }
}

TEST_F(SeedLaw, HoldsInAMatchEvenForAPlayerWhoIsOut) {
  for (const char* const name : {"Ann", "Bo", "Cy"}) connect(name).join_room("Den");
  connect("").watch_room("Den");
  rig_.wait(4000);
  const std::string game_id = clients_[0].table().game_id();
  clients_[0].clear_lines(2);
  clients_[2].top_out();
  rig_.wait(2000);
  for (HallClient& client : clients_) pry(client, game_id);
  expect_secret_until(game_id, [&] { clients_[1].resign(); });
}

}  // namespace
}  // namespace tenwide::test
