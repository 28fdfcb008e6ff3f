#include "tests/server/store/script.hpp"

#include "common/bot/bot.hpp"
#include "common/replay/playback.hpp"
#include "common/wire/values.hpp"
#include "tests/server/store/rig.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::store {
namespace {

void add_scripted_seat(pb::Replay& replay, std::string_view name, const Script& script) {
  pb::ReplaySeat& seat = *replay.add_seats();
  rules::Game game = replay::opening_game(replay).value();
  replay::EventWriter writer;
  const auto play = [&](const rules::Event& event) {
    rules::play_event(game, event);
    writer.append(*seat.mutable_events(), event);
  };
  Millis drop_at = 0;
  for (int piece = 0; piece < script.pieces && !game.board().over(); ++piece) {
    drop_at += script.drop_interval(piece);
    const Millis keys_at = drop_at - script.drop_delay(piece);
    play({keys_at, rules::Action::Clockwise});
    play({keys_at, rules::Action::Anticlockwise});
    const bot::Move move = bot::choose_move(bot::Level::Novice, game.board()).value();
    for (const rules::Action action : move.actions)
      play({action == rules::Action::Drop ? drop_at : keys_at, action});
  }
  if (!game.board().over()) play({drop_at, rules::Ending::Resigned});
  *seat.mutable_standing() = wire::standing_of(game.board());
  seat.mutable_standing()->set_name(std::string(name));
  seat.mutable_standing()->set_place(1);
}

}  // namespace

Script::Timing always(Millis time) {
  return [time](int) { return time; };
}

Script hasty_script() {
  return {.drop_interval = always(60)};
}

Record scripted_game(int number, std::string_view name, const Script& script,
                     const rules::SharedRuleset& mode) {
  Record record{.replay = empty_replay(number, mode), .ranked = true};
  add_scripted_seat(record.replay, name, script);
  return record;
}

Record scripted_match(int number, std::string_view first, const Script& firsts, std::string_view second,
                      const Script& seconds) {
  Record record{.replay = empty_replay(number, test::mode("versus")), .rated = true};
  add_scripted_seat(record.replay, first, firsts);
  add_scripted_seat(record.replay, second, seconds);
  const bool first_won =
      record.replay.seats(0).standing().time_ms() > record.replay.seats(1).standing().time_ms();
  record.replay.mutable_seats(first_won ? 1 : 0)->mutable_standing()->set_place(2);
  return record;
}

}  // namespace tenwide::store
