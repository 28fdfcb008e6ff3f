#pragma once

#include <optional>
#include <string>

#include "common/rules/match.hpp"
#include "server/hall/event_log.hpp"

/// A solo game into a checkpoint, and out of it.
namespace tenwide::hall {

/// For store::Progress::state. Empty for a game so short that its events are soon played again.
std::string state_of(const rules::Match& match, const EventLog& log);

struct SavedGame {
  rules::Game game;
  rules::KeyCounter keys;
  EventLog log;
};

/// Nothing if the checkpoint is damaged.
std::optional<SavedGame> saved_game(const store::Progress& progress, const rules::SharedRuleset& ruleset);

}  // namespace tenwide::hall
