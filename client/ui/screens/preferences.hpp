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

  /// As a flag does, it leaves the stored one alone.
  void use_language_for_run(locale::Language language);
  /// The language of a flag or a link, until the player chooses another.
  [[nodiscard]] std::optional<locale::Language> language_for_run() const;

  client::Settings settings;

 private:
  client::SettingsStore& store_;
  client::Settings saved_;
  std::optional<client::Layout> flag_layout_;  // Until the player changes the keyboard's keys.
  std::optional<locale::Language> flag_language_;
  bool failure_reported_ = false;
};

}  // namespace tenwide::ui
