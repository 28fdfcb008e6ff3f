#pragma once

#include <optional>
#include <string>

#include "client/native/settings.hpp"
#include "client/ui/screens/launch.hpp"

namespace tenwide::ui {

/// The settings in force: those of the file, under those of the command line.
class Preferences {
 public:
  explicit Preferences(const Launch& launch);

  /// Why the file could not be read.
  [[nodiscard]] const std::optional<std::string>& problem() const { return file_.problem(); }
  /// Writes what the player has changed since the last save, and nothing else. If that fails, the changes
  /// wait for the next save, and the first failure in a row returns why.
  std::optional<std::string> save();

  client::Settings settings;

 private:
  client::SettingsFile file_;
  client::Settings saved_;
  std::optional<client::Layout> flag_layout_;  // Until the player changes the keyboard's keys.
  bool complained_ = false;
};

}  // namespace tenwide::ui
