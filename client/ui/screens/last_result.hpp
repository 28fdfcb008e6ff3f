#pragma once

#include <optional>
#include <string>

#include "client/ui/screens/replay_loader.hpp"

namespace tenwide::ui {

/// The end of the game that was last watched. It is kept for long enough to read, whatever the session goes
/// on to, and then until another game is on.
class LastResult {
 public:
  /// How long the last fields are shown, and then the least time for which the result is.
  static constexpr Millis kLingerTime = 1200;
  static constexpr Millis kTimeToRead = 5000;

  /// Takes a result from the session's table.
  void update(Context& context);
  /// Takes the result from a finished game's replay, unless it has one. Call it in every update.
  void look_up(Context& context, const std::string& game_id);
  /// Downloads the replay to a file, and tells the player of it.
  void save_replay();
  void refused(const pb::Refusal& refusal);

  /// Every seat has a standing. Null without a result.
  [[nodiscard]] const client::Table* table() const { return table_ ? &*table_ : nullptr; }
  /// As it was after the match. Null unless that was watched in a room.
  [[nodiscard]] const pb::Room* room() const { return room_ ? &*room_ : nullptr; }
  /// A server keeps no solo game that was given up with no lines, and no match that its host ended.
  [[nodiscard]] bool has_replay() const;
  [[nodiscard]] Millis fields_until() const { return fields_until_; }
  [[nodiscard]] Millis kept_until() const { return kept_until_; }
  /// Why `look_up` found nothing, or empty.
  [[nodiscard]] const std::string& problem() const { return problem_; }

 private:
  void follow_loader(Context& context);

  std::optional<client::Table> table_;
  std::optional<pb::Room> room_;
  Millis fields_until_ = 0;
  Millis kept_until_ = 0;
  std::optional<ReplayLoader> loader_;  // To save if `saving_`, and otherwise to look up.
  bool saving_ = false;
  std::string problem_;
};

}  // namespace tenwide::ui
