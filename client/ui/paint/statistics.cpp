#include "client/ui/paint/statistics.hpp"

#include <algorithm>
#include <bit>

#include "client/ui/paint/words.hpp"
#include "common/text/format.hpp"

namespace tenwide::ui {

std::string title_of(rules::Statistic statistic) {
  using enum rules::Statistic;
  switch (statistic) {
    case Lines: return tr("Lines");
    case Score: return tr("Score");
    case Level: return tr("Level");
    case Time: return tr("Time");
    case Speed: return tr("Pieces/s");
    case TimeLeft: return tr("Time left");
    case RowsLeft: return tr("Rows left");
    case Rating: return tr("Rating");
    default: break;
  }
  return {};
}

std::string value_of(rules::Statistic statistic, const rules::Board& board) {
  using enum rules::Statistic;
  const rules::Goal& goal = board.ruleset->goal;
  const Millis whole_seconds = board.time / kSecond * kSecond;
  switch (statistic) {
    case Lines: return goal.lines > 0 ? fmt::format("{}/{}", board.lines, goal.lines) : grouped(board.lines);
    case Score: return grouped(board.score);
    case Level: return std::to_string(board.level());
    case Time: {
      const bool ranked_by_it = board.over() && board.ruleset->ranking == rules::Ranking::ShortestTime;
      return ranked_by_it ? text::duration_text(board.time) : clock_text(board.time);
    }
    // Taken at the whole second, so that it does not flicker.
    case Speed: return speed_text(board.locks, board.over() ? board.time : whole_seconds + kSecond);
    case TimeLeft: return clock_text(std::max<Millis>(goal.time - whole_seconds, 0));
    case RowsLeft: return std::to_string(std::popcount(board.starting_rows));
    default: break;
  }
  return "–";
}

}  // namespace tenwide::ui
