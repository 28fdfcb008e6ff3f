#include "client/ui/screens/solo_verdict.hpp"

#include <cstdlib>

#include "client/ui/paint/statistics.hpp"
#include "client/ui/paint/words.hpp"

namespace tenwide::ui {
namespace {

constexpr std::uint32_t kTopPlaces = 8;

/// A finished game's score or time, beside others of its mode.
class RankedValue {
 public:
  explicit RankedValue(const rules::Board& board)
      : timed_(board.ruleset->ranked_by_time()),
        exists_(!timed_ || board.ending == rules::Ending::Goal),
        value_(timed_ ? board.time : board.score) {}

  /// A game against the clock has none unless it was finished.
  [[nodiscard]] bool exists() const { return exists_; }
  [[nodiscard]] bool beats(std::int64_t other) const { return timed_ ? value_ < other : value_ > other; }
  [[nodiscard]] bool equals(std::int64_t other) const { return value_ == other; }
  [[nodiscard]] std::string text_of(std::int64_t value) const {
    return timed_ ? stopwatch_text(value) : grouped(value);
  }

  /// Times differ by what their hundredths show, unless that is nothing.
  [[nodiscard]] std::string distance_to(std::int64_t other) const {
    if (!timed_) return grouped(std::abs(value_ - other));
    const Millis shown = std::abs(value_ / 10 - other / 10) * 10;
    return tr("{} s", seconds_text(shown > 0 ? shown : std::abs(value_ - other)));
  }
  [[nodiscard]] std::string change_from(std::int64_t other) const {
    return (equals(other) ? "±" : value_ < other ? "−" : "+") + distance_to(other);
  }

 private:
  bool timed_;
  bool exists_;
  std::int64_t value_;
};

rules::Statistic headline_statistic(const rules::Board& board) {
  using enum rules::Statistic;
  const rules::Ruleset& ruleset = *board.ruleset;
  const rules::Statistic first = ruleset.columns.empty() ? Score : ruleset.columns.front();
  if (first != Rating && (first != Time || board.ending == rules::Ending::Goal)) return first;
  return ruleset.goal.starting_rows ? RowsLeft : Lines;
}

SoloVerdict::Remark best_note(const RankedValue& value, const PersonalBest::Marks& marks, bool new_best) {
  if (!marks.best_known) return {};
  if (!marks.best && new_best) return {tr("First record"), tr("Now beat it"), theme::kGood};
  if (!marks.best) return {"–", tr("No personal best yet"), theme::kMuted};
  const std::string best = value.text_of(*marks.best);
  if (!value.exists()) return {best, tr("Your personal best")};
  if (new_best) return {value.change_from(*marks.best), tr("Your best was {}", best), theme::kGood};
  return {value.change_from(*marks.best), tr("Your best is {}", best)};
}

std::string distance_to_top(const RankedValue& value, const PersonalBest::Marks& marks) {
  if (!marks.eighth_known) return "";
  if (!marks.eighth) return tr("The top 8 has room");
  if (!value.exists()) return tr("8th place has {}", value.text_of(*marks.eighth));
  if (value.beats(*marks.eighth)) return tr("Good enough for the top 8");
  if (value.equals(*marks.eighth)) return tr("Level with 8th place");
  return tr("{} from the top 8", value.distance_to(*marks.eighth));
}

}  // namespace

std::string rank_text(const pb::Saving& saving) {
  if (saving.rank() == 0) return tr("Not ranked");
  return saving.flag() == pb::FLAG_NONE ? tr("Rank {}", saving.rank())
                                        : tr("Rank {} among the bots", saving.rank());
}

SoloVerdict verdict_of(const client::Table& table, const rules::Board& board,
                       const PersonalBest::Marks& marks) {
  SoloVerdict verdict{.statistic = headline_statistic(board)};
  const bool answered = table.saving && table.saving->state() != pb::Saving::NOT_YET;
  if (answered) verdict.rank.headline = rank_text(*table.saving);
  if (table.practice) verdict.rank.headline = tr("Practice is not ranked");
  if (board.ruleset->ranking == rules::Ranking::Rating) return verdict;

  const RankedValue value(board);
  const std::uint32_t rank = answered ? table.saving->rank() : 0;
  const bool counts = rank > 0 && table.saving->flag() == pb::FLAG_NONE;
  verdict.new_best = counts && marks.best_known &&
                     (marks.best ? value.beats(*marks.best) : board.lines > 0 || board.score > 0);
  // A first game that scored nothing is the best so far, but nothing to speak of.
  if (!counts || marks.best || verdict.new_best) verdict.best = best_note(value, marks, verdict.new_best);
  const bool in_top = rank > 0 && rank <= kTopPlaces;
  verdict.rank.detail = in_top ? tr("In the top 8") : distance_to_top(value, marks);
  if (in_top && counts) verdict.rank.colour = theme::kAccent;
  return verdict;
}

}  // namespace tenwide::ui
