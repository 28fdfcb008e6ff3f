#include <gtest/gtest.h>

#include <array>
#include <deque>
#include <map>
#include <random>

#include "common/replay/playback.hpp"
#include "common/rules/board_text.hpp"
#include "common/wire/room_rules.hpp"
#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

/// A set between teams, with random rules and handicaps. The parameter is the seed.
class TeamSets : public testing::TestWithParam<unsigned> {
 protected:
  static constexpr std::uint32_t kFirstTo = 2;

  int one_of(std::initializer_list<int> values) { return values.begin()[random() % values.size()]; }

  void gather() {
    const std::uint32_t teams = 2 + GetParam() % 3;
    // All of a player's opponents take the same share, so what that player's attacks come to is known.
    takes = {one_of({50, 100}), 150};
    if (teams > 2) takes[1] = takes[0];
    for (std::uint32_t count = 0; count < teams + 2; ++count) {
      HallClient& player = players.emplace_back(rig, current_hello_from("P" + std::to_string(count)));
      player.inbox().keep_snapshots = false;
      player.join_room("Den", false);
      handicaps.push_back({.send_percent = one_of({75, 100, 200}),
                           .take_percent = takes.at(count % 2),
                           .levels = one_of({-3, 0, 2}),
                           .rows = one_of({0, 3, 6})});
      players.front().set_handicap(count + 1, handicaps.back());
    }
    players.front().set_rules([&](pb::RoomRules& rules) {
      rules.set_first_to(kFirstTo);
      rules.set_teams(teams);
      rules.set_starting_level(one_of({1, 4}));
      rules.set_previews(one_of({1, 5}));
      rules.set_garbage_percent(one_of({130, 400}));
      rules.set_hole_moves(static_cast<pb::HoleMoves>(GetParam() / 2 % 4));
      rules.set_targeting(static_cast<pb::Targeting>(GetParam() % 4));
    });
    for (HallClient& player : players) player.ready();
  }

  /// Everyone plays well at first, and blunders more and more.
  void play_match() {
    Inbox& inbox = players.front().inbox();
    inbox.messages.clear();
    while (inbox.count(Kind::kTable) == 0) rig.wait(500);
    for (HallClient& player : players) player.act(pb::ACTION_LEFT);
    for (unsigned turn = 0; inbox.count(Kind::kResult) == 0; ++turn) {
      ASSERT_LT(turn, 5000U);
      HallClient& player = players[random() % players.size()];
      player.send([&](pb::ClientMessage& m) { m.mutable_target()->set_seat(random() % players.size()); });
      if (turn > 30 * players.size() && random() % 4 == 0) {
        player.act(pb::ACTION_DROP);
      } else if (!player.board().over()) {
        player.place_piece();
      }
      rig.wait(60);
    }
  }

  /// Each row that was sent reached an opponent, and then rose, was cancelled or is still pending.
  void account_for_garbage(const std::vector<rules::Game>& games) {
    const HallClient& host = players.front();
    std::vector<int> received(games.size());
    std::vector<int> delivered(games.size());
    for (const pb::ServerMessage& message : host.inbox().messages) {
      if (!message.has_attack()) continue;
      const pb::Attack& attack = message.attack();
      EXPECT_NE(host.table().seats(attack.from()).team(), host.table().seats(attack.to()).team());
      received[attack.to()] += static_cast<int>(attack.rows());
      delivered[attack.from()] += static_cast<int>(attack.rows());
      rows_delivered += static_cast<int>(attack.rows());
    }
    for (std::size_t seat = 0; seat < games.size(); ++seat) {
      const rules::Board& board = games[seat].board();
      EXPECT_EQ(received[seat], board.risen + board.cancelled + board.pending_rows()) << seat;
      const std::int64_t millionths = std::int64_t{board.sent} * host.room().rules().garbage_percent() *
                                      handicaps[seat].send_percent * takes.at(1 - seat % 2);
      EXPECT_EQ(delivered[seat], millionths / 1'000'000) << seat;
    }
  }

  std::mt19937 random{GetParam()};
  HallRig rig{{}, GetParam()};
  std::deque<HallClient> players;
  std::vector<rules::Handicap> handicaps;
  std::array<int, 2> takes{};
  int rows_delivered = 0;
};

TEST_P(TeamSets, AccountForEveryGarbageRowAndReplayToTheSamePlaces) {
  gather();
  HallClient& host = players.front();
  std::map<std::uint32_t, std::uint32_t> wins;
  for (bool over = false; !over; over = host.result().set().has_winner()) {
    ASSERT_NO_FATAL_FAILURE(play_match());
    const pb::Result result = host.result();
    const std::vector<rules::Game> games = replay::verify(host.replay(result.game_id())).value();
    ASSERT_EQ(games.size(), players.size());
    account_for_garbage(games);

    std::map<std::uint32_t, std::pair<bool, Millis>> lasted;
    for (std::size_t seat = 0; seat < games.size(); ++seat) {
      const rules::Board& board = games[seat].board();
      EXPECT_EQ(rules::board_text(board), rules::board_text(players[seat].board())) << seat;
      auto& best = lasted[result.standings(static_cast<int>(seat)).team()];
      best = std::max(best, {board.ending == rules::Ending::Survived, board.time});
      EXPECT_EQ(result.tallies(seat).attack().rbegin()[0], board.attack());
    }
    for (const pb::Standing& standing : result.standings()) {
      const auto ahead = [&](const auto& team) { return team.second > lasted[standing.team()]; };
      EXPECT_EQ(standing.place(), 1 + std::ranges::count_if(lasted, ahead));
    }
    for (const pb::Set::Side& side : result.set().sides()) {
      if (lasted[side.team()].first) ++wins[side.team()];
      EXPECT_EQ(side.wins(), wins[side.team()]);
    }
  }
  EXPECT_EQ(host.result().set().sides(host.result().set().winner()).wins(), kFirstTo);
  EXPECT_GT(rows_delivered, 10);
}

INSTANTIATE_TEST_SUITE_P(Seeded, TeamSets, testing::Range(0U, 8U));

}  // namespace
}  // namespace tenwide::test
