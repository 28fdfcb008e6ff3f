#pragma once

#include <optional>
#include <string>

#include "client/session/settings.hpp"
#include "client/ui/screens/launch_options.hpp"

namespace tenwide::ui {

/// The settings in force: the stored ones, overridden by the launch options.
class Preferences {
 public:
  Preferences(client::SettingsStore& store, const LaunchOptions& launch);

  /// Why the stored ones could not be read.
  [[nodiscard]] const std::optional<std::string>& problem() const { return store_.problem(); }
  /// Writes what the player has changed since the last save, and nothing else. If that fails, the changes
  /// wait for the next save, and the first failure in a row returns why.
  std::optional<std::string> save();

  client::Settings settings;

 private:
  client::SettingsStore& store_;
  client::Settings saved_;
  std::optional<client::Layout> flag_layout_;  // Until the player changes the keyboard's keys.
  bool failure_reported_ = false;
};

}  // namespace tenwide::ui
