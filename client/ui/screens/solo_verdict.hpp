#pragma once

#include <string>

#include "client/ui/screens/personal_best.hpp"

namespace tenwide::ui {

/// The words for how a solo game came out.
struct SoloVerdict {
  struct Remark {
    std::string headline;
    std::string detail;
    Colour colour = theme::kText;
  };

  /// What the game is ranked by. For one that is not ranked, how far it came.
  rules::Statistic statistic = rules::Statistic::Score;
  bool new_best = false;
  Remark best;  ///< With no headline if the mode has no bests, or the server has not said.
  Remark rank;
};

/// The table has its result, and the board is its last.
SoloVerdict verdict_of(const client::Table& table, const rules::Board& board,
                       const PersonalBest::Marks& marks);
/// Such as "Rank 3".
std::string rank_text(const pb::Saving& saving);

}  // namespace tenwide::ui
