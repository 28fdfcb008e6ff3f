#pragma once

#include <memory>
#include <string>
#include <utility>

#include "client/ui/screens/context.hpp"

namespace tenwide::ui {

/// Downloads a game's replay and verifies it. It asks a few times, since a replay is stored a moment after
/// its game ends.
class ReplayLoader {
 public:
  explicit ReplayLoader(std::string game_id) : game_id_(std::move(game_id)) {}
  /// For a file, which needs no server.
  explicit ReplayLoader(std::unique_ptr<Job<LoadedReplay>> loading) : loading_(std::move(loading)) {}

  /// Gives the replay once, and null before and after. There must be a session while it is `downloading`.
  std::unique_ptr<replay::Playback> poll(Context& context);
  void refused(const pb::Refusal& refusal);

  [[nodiscard]] bool downloading() const { return !game_id_.empty() && bytes_.empty() && problem_.empty(); }
  /// Why there will be no replay, in the player's language, or empty.
  [[nodiscard]] const std::string& problem() const { return problem_; }
  /// The problem is that the server has none.
  [[nodiscard]] bool missing() const {
    return !problem_.empty() && bytes_.empty() && refusal_.code() == pb::Refusal::NO_SUCH_REPLAY;
  }
  /// Empty for a file.
  [[nodiscard]] const std::string& game_id() const { return game_id_; }
  /// Stores what was downloaded, and tells the player how that went.
  void save(Context& context) const;

 private:
  void download(Context& context);

  std::string game_id_;
  int tries_ = 0;
  Millis asked_at_ = 0;
  pb::Refusal refusal_;
  std::string bytes_;
  std::unique_ptr<Job<LoadedReplay>> loading_;
  std::string problem_;
};

/// Tells the player where a file was saved, or why it was not.
void report_saving(Context& context, const OrError<std::string>& saved);

}  // namespace tenwide::ui
