#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/ui/screens/replay_loader.hpp"

namespace tenwide::ui {

/// What a solo game is measured against: the player's best in its mode, that game's pace, and 8th place. A
/// server of release 1.0 says none of this with a result, so there it is read from the top lists.
class PersonalBest {
 public:
  /// Scores, or times, as the mode is ranked.
  struct Marks {
    bool best_known = false;  ///< If so, a player with no `best` has none.
    std::optional<std::int64_t> best;
    bool eighth_known = false;
    std::optional<std::int64_t> eighth;
  };

  /// Call it in each update of a solo game.
  void update(Context& context);

  /// As they stood before the table's game.
  [[nodiscard]] Marks marks(const client::Model& model) const;
  /// How far the latest clear was behind the best game's at the same count. Nothing without its replay.
  [[nodiscard]] std::optional<Millis> pace() const;

 private:
  enum class Asked { Nothing, Best, OwnTop, Top };

  void begin_game(Context& context, const client::Table& table);
  void take_answer(const client::Model& model, const rules::Ruleset& ruleset);
  void take_best(const rules::Ruleset& ruleset, const pb::Best& best);
  void follow_download(Context& context);

  std::string game_id_;
  bool stale_ = true;  // A game may have been ranked since the best was asked for.
  Asked asked_ = Asked::Nothing;
  Marks marks_;

  std::string best_game_;
  std::optional<ReplayLoader> loader_;
  std::vector<Millis> splits_;
  std::size_t steps_ = 0;
  Millis stepped_at_ = 0;
};

}  // namespace tenwide::ui
