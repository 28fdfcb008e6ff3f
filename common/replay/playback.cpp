#include "common/replay/playback.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "common/text/name.hpp"
#include "common/wire/room_rules.hpp"
#include "common/wire/ruleset.hpp"
#include "common/wire/values.hpp"

namespace tenwide::replay {
namespace {

constexpr Millis kKeyframes = 64;

bool same_result(const pb::Standing& a, const pb::Standing& b) {
  return a.ending() == b.ending() && a.lines() == b.lines() && a.score() == b.score() &&
         a.attack() == b.attack() && a.pieces() == b.pieces() && a.time_ms() == b.time_ms();
}

std::optional<ReplayError> verify_seat(const pb::ReplaySeat& seat, rules::Game& game) {
  const pb::Standing& claimed = seat.standing();
  const auto name = text::parse_name(claimed.name());
  if (!name || name->shown != claimed.name()) return altered("a player's name is not valid");
  EventReader reader;
  if (auto error = reader.play_to(game, seat.events(), claimed.time_ms())) return error;
  const pb::Standing played = wire::standing_of(game.board());
  if (reader.offset() != seat.events().size() || !game.board().over() || !same_result(played, claimed)) {
    return altered(fmt::format("the inputs of {} do not give the recorded result (score {}, recorded {})",
                               claimed.name(), played.score(), claimed.score()));
  }
  return std::nullopt;
}

}  // namespace

void set_ruleset(pb::Replay& replay, const rules::Ruleset& ruleset) {
  replay.set_rules_revision(ruleset.id.revision);
  replay.set_mode(wire::mode_number(ruleset));
  if (replay.mode() != pb::MODE_OTHER) return;
  *replay.mutable_ruleset() = wire::to_wire(ruleset);
  replay.mutable_ruleset()->clear_summary();
}

std::optional<rules::SharedRuleset> ruleset_of(const pb::Replay& replay) {
  auto ruleset = wire::read_ruleset(replay);
  if (!ruleset || (*ruleset)->has_unknown_mechanics || (*ruleset)->id.revision < replay.rules_revision()) {
    return std::nullopt;
  }
  return ruleset;
}

int seat_of(const pb::Replay& replay, std::string_view name) {
  for (int seat = 0; seat < replay.seats_size(); ++seat) {
    if (replay.seats(seat).standing().name() == name) return seat;
  }
  return 0;
}

Expected<rules::Game> opening_game(const pb::Replay& replay, int seat) {
  const auto ruleset = ruleset_of(replay);
  if (!ruleset) {
    return ReplayError{Fault::NewerRules, "the replay was played under newer rules than this program has"};
  }
  const auto seed = wire::seed_from_bytes(replay.seed());
  const auto seats = static_cast<std::size_t>(replay.seats_size());
  if (!seed || replay.rules_revision() != (*ruleset)->id.revision || seats == 0 || seats > rules::kMaxSeats ||
      !wire::is_game_id(replay.game_id()) || replay.seats(seat).standing().team() > wire::kMostTeams ||
      wire::fault_in(replay.seats(seat).handicap())) {
    return altered("it describes no possible match");
  }
  return rules::Game(rules::with_handicap(*ruleset, wire::from_wire(replay.seats(seat).handicap())), *seed);
}

Expected<std::vector<rules::Game>> verify(const pb::Replay& replay) {
  std::vector<rules::Game> games;
  std::vector<rules::Entrant> entrants;
  // The first seat is tried even if there is none, for the error.
  for (int seat = 0; seat < std::max(replay.seats_size(), 1); ++seat) {
    auto opening = opening_game(replay, seat);
    if (!opening) return opening.error();
    games.push_back(std::move(opening).value());
    if (auto error = verify_seat(replay.seats(seat), games.back())) return std::move(*error);
    entrants.push_back({.team = static_cast<int>(replay.seats(seat).standing().team())});
  }
  const std::vector<int> places = rules::places_of(games, entrants);
  for (int seat = 0; seat < replay.seats_size(); ++seat) {
    if (replay.seats(seat).standing().place() != static_cast<std::uint32_t>(places[seat])) {
      return altered("the inputs do not give the recorded places");
    }
  }
  return games;
}

Expected<Playback> Playback::open(pb::Replay replay) {
  const auto games = verify(replay);
  if (!games) return games.error();
  Millis duration = 0;
  for (const rules::Game& game : games.value()) duration = std::max(duration, game.board().time);
  return Playback(std::move(replay), duration);
}

Playback::Playback(pb::Replay replay, Millis duration) : replay_(std::move(replay)), duration_(duration) {
  for (int seat = 0; seat < replay_.seats_size(); ++seat)
    now_.games.push_back(opening_game(replay_, seat).value());
  now_.readers.resize(now_.games.size());
  play_to(0);
  keyframes_.push_back(now_);
}

void Playback::seek(Millis time) {
  time = std::clamp<Millis>(time, 0, duration_);
  const Millis step = duration_ / kKeyframes + 1;
  const Keyframe& keyframe =
      keyframes_[std::min(static_cast<std::size_t>(time / step), keyframes_.size() - 1)];
  if (time < now_.time || keyframe.time > now_.time) now_ = keyframe;
  while (keyframes_.back().time + step <= time) {
    play_to(keyframes_.back().time + step);
    keyframes_.push_back(now_);
  }
  play_to(time);
}

void Playback::play_to(Millis time) {
  for (int seat = 0; seat < replay_.seats_size(); ++seat) {
    // `open` has played these events without an error.
    std::ignore = now_.readers[seat].play_to(now_.games[seat], replay_.seats(seat).events(), time);
  }
  now_.time = time;
}

}  // namespace tenwide::replay
