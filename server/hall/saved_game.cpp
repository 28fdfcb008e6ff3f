#include "server/hall/saved_game.hpp"

#include <utility>

#include "common/replay/performance.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/snapshot.hpp"
#include "proto/journal.pb.h"

namespace tenwide::hall {
namespace {

/// About a quarter of a minute of brisk play.
constexpr std::uint32_t kMostBytesPlayedAgain = 256;

std::optional<SavedGame> from_events(const store::Progress& progress, const rules::SharedRuleset& ruleset) {
  pb::ReplaySeat played;
  played.set_events(progress.events.bytes);
  replay::move_notes_to_repeats(played);
  const rules::Game opening(ruleset, progress.seed);
  rules::Game game = opening;
  replay::EventReader reader;
  if (reader.play_to(game, played.events(), progress.time)) return std::nullopt;
  if (progress.events.offset != 0 || reader.offset() != played.events().size()) return std::nullopt;
  return SavedGame{std::move(game), replay::count_keys(played, opening, progress.time),
                   EventLog(progress.events.bytes.size(), reader.last_time())};
}

std::optional<SavedGame> from_state(const store::Progress& progress, const rules::SharedRuleset& ruleset) {
  pb::GameState state;
  if (!wire::parse(state, progress.state)) return std::nullopt;
  auto board = wire::read_snapshot(state.board(), ruleset);
  if (!board || !board->falling || state.last_event_ms() > board->time) return std::nullopt;
  const auto count = [](std::uint32_t number) { return static_cast<int>(number); };
  rules::KeyCounter keys(*board, {.counts = {count(state.counted_presses()), count(state.faults())},
                                  .presses = count(state.presses()),
                                  .steering_presses = count(state.steering_presses()),
                                  .last_faults = count(state.last_faults()),
                                  .told = state.told(),
                                  .untold = state.untold()});
  rules::Game game(*std::move(board), progress.seed);
  keys.advance_to(game, progress.time);
  return SavedGame{std::move(game), keys, EventLog(progress.events.offset, state.last_event_ms())};
}

}  // namespace

std::string state_of(const rules::Match& match, const EventLog& log) {
  if (log.size() <= kMostBytesPlayedAgain) return {};
  thread_local pb::GameState state;  // Reused, to save its allocations.
  wire::write_own_snapshot(match.board(0), 0, match.board(0).time, *state.mutable_board());
  state.set_last_event_ms(log.last_time());
  const rules::KeyCounter::State& keys = match.key_counter(0).state();
  state.set_counted_presses(keys.counts.presses);
  state.set_faults(keys.counts.faults);
  state.set_presses(keys.presses);
  state.set_steering_presses(keys.steering_presses);
  state.set_last_faults(keys.last_faults);
  state.set_told(keys.told);
  state.set_untold(keys.untold);
  return state.SerializeAsString();
}

std::optional<SavedGame> saved_game(const store::Progress& progress, const rules::SharedRuleset& ruleset) {
  return progress.state.empty() ? from_events(progress, ruleset) : from_state(progress, ruleset);
}

}  // namespace tenwide::hall
