#pragma once

#include <functional>
#include <string>

#include "common/bot/bot.hpp"
#include "common/replay/playback.hpp"
#include "common/wire/values.hpp"

namespace tenwide::test {

/// Gives the keys that place the falling piece.
using Strategy = std::function<std::vector<rules::Action>(const rules::Board&)>;

inline Strategy strategy_of(bot::Level level, std::int64_t nodes) {
  return [=](const rules::Board& board) { return bot::choose_move(level, board, {.nodes = nodes})->actions; };
}

/// A solo game of a piece every 100 ms, which is resigned after so many unless it has ended.
inline pb::Replay bot_replay(const rules::SharedRuleset& ruleset, rules::Seed seed, int pieces,
                             const Strategy& strategy) {
  pb::Replay replay;
  pb::ReplaySeat& seat = *replay.add_seats();
  rules::Game game(ruleset, seed);
  replay::EventWriter writer;
  const auto play = [&](const rules::Event& event) {
    writer.append(*seat.mutable_events(), event);
    rules::play_event(game, event);
  };
  for (Millis time = 0; !game.board().over() && game.board().locks < pieces; time += 100) {
    for (const rules::Action action : strategy(game.board()))
      play({action == rules::Action::Drop ? time + 100 : time, action});
  }
  if (!game.board().over()) play({game.board().time, rules::Ending::Resigned});
  replay::set_ruleset(replay, *ruleset);
  replay.set_seed(wire::seed_to_bytes(seed));
  replay.set_game_id(std::string(24, 'a'));
  *seat.mutable_standing() = wire::standing_of(game.board());
  seat.mutable_standing()->set_name("Ann");
  seat.mutable_standing()->set_place(1);
  return replay;
}

}  // namespace tenwide::test
