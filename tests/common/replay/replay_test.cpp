#include <gtest/gtest.h>

#include <functional>

#include "common/replay/file.hpp"
#include "common/replay/pieces.hpp"
#include "common/replay/playback.hpp"
#include "common/wire/values.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::replay {
namespace {

/// A piece moved and dropped every 700 ms, until the game tops out. `boards` gets the board after each drop.
pb::Replay sample_replay(std::vector<rules::Board>* boards = nullptr) {
  constexpr rules::Seed kSeed{11, 12};
  rules::Game game(test::mode("marathon"), kSeed);
  pb::Replay replay;
  pb::ReplaySeat& seat = *replay.add_seats();
  EventWriter writer;
  for (Millis time = 700; !game.board().over(); time += 700) {
    for (const rules::Action action : {rules::kActions.at(time / 700 % 4), rules::Action::Drop}) {
      game.advance_to(time);
      if (!game.apply(action)) continue;
      writer.append(*seat.mutable_events(), {time, action});
    }
    if (boards != nullptr) boards->push_back(game.board());
  }
  replay.set_rules_revision(1);
  replay.set_mode(pb::MODE_MARATHON);
  replay.set_seed(wire::seed_to_bytes(kSeed));
  replay.set_game_id(std::string(24, 'a'));
  *seat.mutable_standing() = wire::standing_of(game.board());
  seat.mutable_standing()->set_name("Ann");
  seat.mutable_standing()->set_place(1);
  return replay;
}

std::optional<Fault> fault_of(const std::string& file) {
  const auto replay = from_file(file);
  if (!replay) return replay.error().fault;
  const auto games = verify(replay.value());
  return games ? std::nullopt : std::optional(games.error().fault);
}

TEST(PieceReader, GivesEachLockWithTheGameBeforeIt) {
  std::vector<rules::Board> boards;
  PieceReader reader(sample_replay(&boards), 0);
  for (const rules::Board& board : boards) {
    const auto piece = reader.next();
    ASSERT_TRUE(piece);
    EXPECT_EQ(piece->after, board);
    rules::Game again = piece->before;
    for (const rules::Event& event : piece->events) rules::play_event(again, event);
    again.advance_to(board.time);
    EXPECT_EQ(again.board(), board);
  }
  EXPECT_FALSE(reader.next());
}

TEST(PieceReader, FindsLocksThatNoKeyCaused) {
  pb::Replay replay = sample_replay();
  replay.mutable_seats(0)->clear_events();
  EventWriter().append(*replay.mutable_seats(0)->mutable_events(), {5, rules::Action::Hold});
  PieceReader reader(replay, 0);
  int pieces = 0;
  while (const auto piece = reader.next()) {
    EXPECT_EQ(piece->after.locks, ++pieces);
    EXPECT_EQ(piece->held, pieces == 1);
  }
  EXPECT_GT(pieces, 5);
  EXPECT_EQ(reader.game().board().ending, rules::Ending::ToppedOut);
}

TEST(ReplayFile, AWholeOneVerifies) {
  EXPECT_EQ(fault_of(to_file(sample_replay())), std::nullopt);
}

TEST(ReplayFile, EveryShorterOneIsCutOff) {
  const std::string file = to_file(sample_replay());
  for (std::size_t size = 0; size < file.size(); ++size)
    EXPECT_EQ(fault_of(file.substr(0, size)), Fault::CutOff);
}

TEST(ReplayFile, EveryChangedByteIsNoticed) {
  const std::string file = to_file(sample_replay());
  for (std::size_t at = 0; at < file.size(); ++at) {
    std::string changed = file;
    changed[at] ^= 0x10;
    const Fault in_header = at < 8 ? Fault::NotAReplay : Fault::NewerFormat;
    EXPECT_EQ(fault_of(changed), at < 12 ? in_header : Fault::Altered) << at;
  }
  EXPECT_EQ(fault_of(file + "\n"), Fault::Altered);
  EXPECT_EQ(fault_of(file + std::string(kMaxFileBytes, ' ')), Fault::TooLarge);
}

TEST(ReplayFile, AForgeryWithAGoodChecksumDoesNotPlayOut) {
  const auto standing = [](pb::Replay& replay) { return replay.mutable_seats(0)->mutable_standing(); };
  const std::vector<std::function<void(pb::Replay&)>> forgeries{
      [&](pb::Replay& r) { standing(r)->set_score(standing(r)->score() + 1); },
      [&](pb::Replay& r) { standing(r)->set_lines(40); },
      [&](pb::Replay& r) { standing(r)->set_time_ms(100); },
      [&](pb::Replay& r) { standing(r)->set_place(2); },
      [&](pb::Replay& r) { standing(r)->set_name("\x1b[2J"); },
      [](pb::Replay& r) { r.set_seed(std::string(16, 'x')); },
      [](pb::Replay& r) { r.mutable_seats(0)->mutable_events()->push_back(pb::ACTION_DROP); },
      [](pb::Replay& r) { r.mutable_seats(0)->mutable_events()->pop_back(); },
      [](pb::Replay& r) { r.clear_seats(); },
  };
  for (std::size_t forgery = 0; forgery < forgeries.size(); ++forgery) {
    pb::Replay replay = sample_replay();
    forgeries[forgery](replay);
    EXPECT_EQ(fault_of(to_file(replay)), Fault::Altered) << forgery;
  }
}

TEST(ReplayFile, NewerRulesAreNamed) {
  pb::Replay replay = sample_replay();
  replay.set_rules_revision(2);
  EXPECT_EQ(fault_of(to_file(replay)), Fault::NewerRules);
}

TEST(ReplayFile, IsInFormat1UnlessItHasAFlipOrRulesThatRelease1Lacks) {
  const auto format_of = [](const pb::Replay& replay) { return to_file(replay).at(8); };
  pb::Replay replay = sample_replay();
  EventWriter writer;
  std::string& events = *replay.mutable_seats(0)->mutable_events();
  // The numbers after a garbage code must not pass for the code of a flip.
  writer.append(events, {0, rules::Garbage{.rows = 11, .hole = 1, .due = 11}});
  EXPECT_EQ(format_of(replay), 1);
  writer.append(events, {0, rules::Action::Flip});
  EXPECT_EQ(events.back(), 11);
  EXPECT_EQ(format_of(replay), 2);

  replay = sample_replay();
  set_ruleset(replay, *test::mode("ultra"));
  EXPECT_EQ(format_of(replay), 2);
  replay.mutable_ruleset()->set_engine(2);
  EXPECT_EQ(fault_of(to_file(replay)), Fault::NewerRules);
}

TEST(EventReader, SaysWhyEventsCannotBePlayed) {
  const auto error_of = [](std::string_view events) {
    rules::Game game(test::mode("versus"), {1, 2});
    return EventReader().play_to(game, events, 1000).value_or(ReplayError{}).message;
  };
  const std::string damaged = "the replay has been altered or damaged: ";
  EXPECT_EQ(error_of("\x08\x01\x02\x03"), "");
  EXPECT_EQ(error_of("\x80"), damaged + "an event cannot be read");
  EXPECT_EQ(error_of("\x08\x01\x02"), damaged + "an event cannot be read");
  EXPECT_EQ(error_of("\x08\x01\x0a\x03"), damaged + "an event cannot be read");
  EXPECT_EQ(error_of("\x0f"), damaged + "an event is of no known kind");
  EXPECT_EQ(error_of("\x09\x01"), damaged + "there are events after the end of a game");
}

TEST(Playback, DoesNotOpenAReplayThatFailsToVerify) {
  pb::Replay replay = sample_replay();
  replay.mutable_seats(0)->mutable_standing()->set_place(2);
  EXPECT_EQ(Playback::open(replay).error().fault, Fault::Altered);
}

TEST(Playback, SeeksToAnyMomentInAnyOrder) {
  std::vector<rules::Board> boards;
  Playback playback = Playback::open(sample_replay(&boards)).value();
  ASSERT_GT(boards.size(), 8U);
  EXPECT_EQ(playback.duration(), boards.back().time);
  for (std::size_t step = 0; step < 40; ++step) {
    const rules::Board& wanted = boards[step * step * 7 % boards.size()];
    playback.seek(wanted.time);
    EXPECT_EQ(playback.games()[0].board(), wanted) << step;
  }
  playback.seek(-5);
  EXPECT_EQ(playback.games()[0].board().locks, 0);
  playback.seek(playback.duration() + 5);
  EXPECT_EQ(playback.games()[0].board(), boards.back());
}

}  // namespace
}  // namespace tenwide::replay
