#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/millis.hpp"
#include "common/rules/action.hpp"
#include "common/rules/mechanics.hpp"

namespace tenwide::rules {

/// Scores are kept apart by both parts. A mode gets a new revision when the same seed and inputs would play
/// out differently.
struct ModeId {
  std::string key;
  std::uint32_t revision = 0;  ///< From 1. When a mode is looked up, 0 finds the newest.

  auto operator<=>(const ModeId&) const = default;
};

/// Reads `sprint` or `sprint@1`, in either letter case.
std::optional<ModeId> parse_mode_id(std::string_view text);
std::string to_string(const ModeId& id);

/// Words for players, in every language that the server has.
struct Text {
  std::string english;
  std::map<std::string, std::string, std::less<>> translations;  ///< By language tag.

  /// In English if there is no translation.
  [[nodiscard]] const std::string& in(std::string_view language) const;
  bool operator==(const Text&) const = default;
};

/// The game ends at the first of these that is set and reached.
struct Goal {
  int lines = 0;
  Millis time = 0;
  bool starting_rows = false;  ///< Every starting row has been cleared.

  bool operator==(const Goal&) const = default;
};

inline constexpr int kHighestLevel = 15;

/// The level is 1, plus one for every so many lines and one for every so much time. 0 adds none.
struct LevelCurve {
  int lines = 0;
  Millis time = 0;
  int extra = 0;  ///< Added throughout. Below 0, it keeps a game at level 1 for longer.

  [[nodiscard]] int level_at(int lines_cleared, Millis time_played) const;
  bool operator==(const LevelCurve&) const = default;
};

/// The time that a piece takes to fall one row.
Millis fall_interval(int level);

enum class Ranking : std::uint8_t { HighestScore, ShortestTime, Rating };

constexpr std::string_view name_of(Ranking ranking) {
  if (ranking == Ranking::Rating) return "rating";
  return ranking == Ranking::ShortestTime ? "time" : "score";
}

/// A number that a screen can show. proto/ruleset.proto describes each.
enum class Statistic : std::uint8_t {
  Lines,
  Score,
  Level,
  Time,
  Speed,
  TimeLeft,
  RowsLeft,
  Rating,
  AttackRate,
  VersusScore,
  KeysPerPiece,
  Finesse,
  Pace,
};

/// Everything about a mode: how it plays, how it is ranked and what is shown for it. The server sends it to
/// its clients. The defaults are the classic mechanics, with no goal.
struct Ruleset {
  ModeId id;
  Text title;
  Text summary;
  Piece emblem = Piece::T;  ///< Stands for the mode in a list.

  Mechanics mechanics = kClassicMechanics;
  ActionSet actions = kClassicActions;
  int starting_rows = 0;  ///< Of garbage, with one hole each.
  Goal goal;
  LevelCurve levels;
  bool pausable = true;
  /// When a match starts to send everyone garbage, so that it ends. Only modes that rooms play have it.
  std::optional<Millis> pressure_from;

  Ranking ranking = Ranking::HighestScore;
  std::vector<Statistic> statistics;  ///< Beside the field, from the top down.
  std::vector<Statistic> columns;     ///< Of the leaderboard: what it is ranked by, and then a detail.
  bool classic_panel = false;         ///< A solo game is drawn on the portrait panel with three buttons.

  /// A room has changed how it plays, so it is no longer what its id names.
  bool custom = false;
  /// It came from a newer program, with a mechanic that this one lacks. Its snapshots can still be drawn.
  bool has_unknown_mechanics = false;

  [[nodiscard]] bool allows(Action action) const { return actions.contains(action); }
  [[nodiscard]] bool ranked_by_time() const { return ranking == Ranking::ShortestTime; }
  [[nodiscard]] bool playable_in_rooms() const { return pressure_from.has_value(); }
  [[nodiscard]] const RotationSystem& rotation() const { return *mechanics.rotation; }
  bool operator==(const Ruleset&) const = default;
};

/// A ruleset that many boards refer to. It is never null, is cheap to copy, and compares by value.
class SharedRuleset {
 public:
  SharedRuleset();
  explicit SharedRuleset(Ruleset ruleset) : ruleset_(std::make_shared<const Ruleset>(std::move(ruleset))) {}
  // With no move, one that was moved from is still not null.
  SharedRuleset(const SharedRuleset&) = default;
  SharedRuleset& operator=(const SharedRuleset&) = default;
  ~SharedRuleset() = default;

  const Ruleset& operator*() const { return *ruleset_; }
  const Ruleset* operator->() const { return ruleset_.get(); }
  bool operator==(const SharedRuleset& other) const { return ruleset_ == other.ruleset_ || **this == *other; }

 private:
  std::shared_ptr<const Ruleset> ruleset_;
};

}  // namespace tenwide::rules
