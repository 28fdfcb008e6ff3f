#include <algorithm>
#include <map>
#include <random>

#include "common/replay/file.hpp"
#include "tests/server/store/rig.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::store {
namespace {

using testing::IsEmpty;

using Checkpoints = StoreRig;

TEST_F(Checkpoints, ComeBackWholeAfterARestart) {
  claim("Ada");
  Progress game{numbered_id(1),  named("ADA"), true, false,     {"sprint", 1},
                {UINT64_MAX, 2}, 100,          3,    {0, "abc"}};
  checkpoint({game});
  game.practice = true;
  game.time = 5000;
  game.ack = 9;
  game.events = {3, std::string("\0z", 2)};
  checkpoint({game});
  reopen();
  const std::vector<Progress> found = store->unfinished();
  ASSERT_EQ(found.size(), 1U);
  const Progress& back = found[0];
  EXPECT_EQ(std::tie(back.game_id, back.bot, back.practice, back.mode, back.seed, back.time, back.ack),
            std::tie(game.game_id, game.bot, game.practice, game.mode, game.seed, game.time, game.ack));
  EXPECT_EQ(back.name, named("Ada"));
  EXPECT_EQ(back.events.offset, 0U);
  EXPECT_EQ(back.events.bytes, std::string("abc\0z", 5));
}

TEST_F(Checkpoints, JoinTheirResultAndEndWithIt) {
  const std::string early(3000, 'e');
  checkpoint({progress_of(1, "Ada", 0, early)});
  checkpoint({progress_of(1, "Ada", 3000, "late, and sent again")});
  Record result = solo_record(1, "Ada", 4);
  result.events_offset = 3004;
  EXPECT_TRUE(record(result).stored);
  EXPECT_EQ(replay::from_file(*replay_file(numbered_id(1))).value().seats(0).events(), early + "lateevents");
  EXPECT_TRUE(record(result).stored);

  EXPECT_TRUE(checkpoint({progress_of(1, "Ada", 0, "stale")}));
  reopen();
  EXPECT_THAT(store->unfinished(), IsEmpty());
  EXPECT_EQ(sql("SELECT count(*) FROM event_chunks"), "0");
  EXPECT_EQ(sql(location.shared() ? "SELECT count(*) FROM live_games" : "SELECT count(*) FROM journal"), "0");
}

TEST_F(Checkpoints, ThatAreMissingFailOnlyTheirOwnResult) {
  Record torn = solo_record(1, "Ada", 4);
  torn.events_offset = 10;
  const std::vector<Recorded> answers = record_all({torn, solo_record(2, "Bob", 1)});
  EXPECT_FALSE(answers.at(0).stored);
  EXPECT_TRUE(answers.at(1).stored);
}

TEST_F(Checkpoints, ComeBackInTheOrderThatTheirGamesBegan) {
  const std::vector numbers{5, 2, 9, 1, 7};
  for (const int number : numbers) checkpoint({progress_of(number, "Ada", 0, "begun")});
  // Enough to make the journal compact itself.
  checkpoint(std::vector(1000, progress_of(9, "Ada", 0, std::string(400, 'e'))));
  checkpoint({progress_of(2, "Ada", 0, "later")});
  ASSERT_TRUE(location.shared() || sql("SELECT count(*) FROM journal") == "1");
  reopen();
  EXPECT_TRUE(std::ranges::equal(store->unfinished(), numbers, {}, &Progress::game_id, numbered_id));
}

TEST_F(Checkpoints, MatchASimpleModelThroughRewritesCompactionsAndRestarts) {
  std::mt19937 random(11);
  std::map<std::string, std::string> model;
  for (int round = 1; round <= (location.shared() ? 30 : 120); ++round) {
    std::vector<Request> requests;
    for (int step = 0; step < 60; ++step) {
      const int number = static_cast<int>(random() % 20);
      if (random() % 60 == 0) {
        model.erase(numbered_id(number));
        requests.emplace_back(Forget{numbered_id(number)});
        continue;
      }
      std::string& events = model[numbered_id(number)];
      const std::size_t offset = random() % 10 == 0 ? random() % (events.size() + 1) : events.size();
      const std::string more(random() % 5 * 70, static_cast<char>(random()));
      events.resize(offset);
      events += more;
      requests.emplace_back(Checkpoint{.games = {progress_of(number, "Ada", offset, more)}});
    }
    store->serve_all(requests);
    if (round % 7 == 0) reopen();
    std::map<std::string, std::string> stored;
    for (const Progress& game : store->unfinished()) stored[game.game_id] = game.events.bytes;
    ASSERT_TRUE(stored == model) << "in round " << round;
    if (location.shared()) continue;
    ASSERT_LT(std::stoi(sql("SELECT sum(length(entries)) FROM journal")), 350'000);
  }
}

}  // namespace
}  // namespace tenwide::store
