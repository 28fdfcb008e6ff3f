#pragma once

#include <optional>
#include <string>

#include "client/ui/screens/context.hpp"

namespace tenwide::ui {

/// Fetches a game's replay. It asks a few times, since a replay is stored a moment after its game ends.
class ReplayDownload {
 public:
  explicit ReplayDownload(std::string game_id) : game_id_(std::move(game_id)) {}

  [[nodiscard]] const std::string& game_id() const { return game_id_; }
  /// The file, or why there is none in the player's language. Nothing until then.
  std::optional<OrError<std::string>> poll(Context& context);
  /// Returns whether it was of this download.
  bool refused(const pb::Refusal& refusal);

 private:
  std::string game_id_;
  int tries_ = 0;
  Millis asked_at_ = 0;
  pb::Refusal refusal_;
};

}  // namespace tenwide::ui
