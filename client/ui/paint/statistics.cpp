#include "client/ui/paint/statistics.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "client/ui/paint/words.hpp"
#include "common/replay/performance.hpp"
#include "common/rules/tally.hpp"
#include "common/text/format.hpp"

namespace tenwide::ui {
namespace {

constexpr const char* kUnknownValue = "–";

std::string pace_text(Millis pace) {
  if (pace == 0) return "±0.00";
  return (pace < 0 ? "−" : "+") + seconds_text(std::abs(pace));
}

}  // namespace

std::string title_of(rules::Statistic statistic) {
  using enum rules::Statistic;
  switch (statistic) {
    case Lines: return tr("Lines");
    case Score: return tr("Score");
    case Level: return tr("Level");
    case Time: return tr("Time");
    case Speed: return tr("PPS");
    case TimeLeft: return tr("Time left");
    case RowsLeft: return tr("Rows left");
    case Rating: return tr("Rating");
    case AttackRate: return tr("APM");
    case VersusScore: return tr("VS");
    case KeysPerPiece: return tr("KPP");
    case Finesse: return tr("Faults");
    case Pace: return tr("Pace");
  }
  return {};
}

std::string value_of(rules::Statistic statistic, const replay::Performance& performance) {
  using enum rules::Statistic;
  const auto kpp = performance.kpp();
  if (statistic == Speed) return fmt::format("{:.2f}", performance.pps());
  if (statistic == AttackRate) return fmt::format("{:.1f}", performance.apm());
  if (statistic == VersusScore) return fmt::format("{:.1f}", performance.vs());
  if (statistic == KeysPerPiece && kpp) return fmt::format("{:.2f}", *kpp);
  if (statistic == Finesse && performance.keys) return grouped(performance.keys->faults);
  return kUnknownValue;
}

std::string value_of(rules::Statistic statistic, const rules::Board& board, const OwnFigures& own) {
  using enum rules::Statistic;
  const rules::Goal& goal = board.ruleset->goal;
  const Millis whole_seconds = board.time / kSecond * kSecond;
  switch (statistic) {
    case Lines: return goal.lines > 0 ? fmt::format("{}/{}", board.lines, goal.lines) : grouped(board.lines);
    case Score: return grouped(board.score);
    case Level: return std::to_string(board.level());
    case Time: return board.ruleset->ranked_by_time() ? stopwatch_text(board.time) : clock_text(board.time);
    case TimeLeft: return clock_text(std::max<Millis>(goal.time - whole_seconds, 0));
    case RowsLeft: return std::to_string(std::popcount(board.starting_rows));
    case Speed:
    case AttackRate:
    case VersusScore:
      return value_of(statistic, replay::Performance{board.time, board.locks, board.attack(),
                                                     rules::garbage_gone(board)});
    case KeysPerPiece:
    case Finesse:
      return value_of(statistic, replay::Performance{.pieces = own.keyed_pieces, .keys = own.keys});
    case Pace: return own.pace ? pace_text(*own.pace) : kUnknownValue;
    case Rating: break;
  }
  return kUnknownValue;
}

bool can_know(rules::Statistic statistic, const OwnFigures& own) {
  using enum rules::Statistic;
  if (statistic == Pace) return own.pace.has_value();
  return own.keys || (statistic != KeysPerPiece && statistic != Finesse);
}

std::vector<ShownStatistic> statistics_to_show(const rules::Board& board, const OwnFigures& own,
                                               bool in_match) {
  const std::vector<rules::Statistic>& wanted = board.ruleset->statistics;
  std::vector<ShownStatistic> shown;
  if (in_match && std::ranges::count(wanted, rules::Statistic::AttackRate) == 0)
    shown.push_back({tr("Attack"), grouped(board.attack())});
  for (const rules::Statistic statistic : wanted) {
    if (!can_know(statistic, own)) continue;
    shown.push_back({title_of(statistic), value_of(statistic, board, own)});
    if (statistic == rules::Statistic::Pace && *own.pace != 0)
      shown.back().colour = *own.pace < 0 ? theme::kGood : theme::kDanger;
  }
  if (!shown.empty()) shown.front().colour = theme::kAccent;
  return shown;
}

std::string stopwatch_text(Millis time) {
  std::string exact = text::duration_text(time);
  exact.pop_back();
  return exact;
}

std::string seconds_text(Millis time) {
  if (time > 0 && time < 10) return fmt::format("0.00{}", time);
  return fmt::format("{}.{:02}", time / kSecond, time % kSecond / 10);
}

}  // namespace tenwide::ui
