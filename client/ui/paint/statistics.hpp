#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/ui/theme.hpp"
#include "common/rules/key_counter.hpp"

namespace tenwide::replay {
struct Performance;
}

/// The numbers that a ruleset asks to be shown.
namespace tenwide::ui {

/// What only a game's own player is shown.
struct OwnFigures {
  std::optional<rules::KeyCounts> keys;
  int keyed_pieces = 0;        ///< The pieces that `keys` are of, which a predicted board may be ahead of.
  std::optional<Millis> pace;  ///< Behind the personal best, or below 0 ahead of it.
};

struct ShownStatistic {
  std::string title;
  std::string value;
  Colour colour = theme::kText;
};

std::string title_of(rules::Statistic statistic);
/// A dash for one that is not known.
std::string value_of(rules::Statistic statistic, const rules::Board& board, const OwnFigures& own = {});
/// The same for those that are rates or counts of keys.
std::string value_of(rules::Statistic statistic, const replay::Performance& performance);
bool can_know(rules::Statistic statistic, const OwnFigures& own);
/// Those of the board's ruleset, in order, without any that this viewer cannot know.
std::vector<ShownStatistic> statistics_to_show(const rules::Board& board, const OwnFigures& own,
                                               bool in_match);

/// Such as 1:02.34.
std::string stopwatch_text(Millis time);
/// Seconds, such as 1.25. One that is under a hundredth has its thousandths.
std::string seconds_text(Millis time);

}  // namespace tenwide::ui
