#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "client/session/settings.hpp"

namespace tenwide::client {

std::filesystem::path default_settings_file();

/// The settings as a TOML file. A file that could not be read is never overwritten.
class SettingsFile : public SettingsStore {
 public:
  explicit SettingsFile(std::filesystem::path path = default_settings_file());

  [[nodiscard]] const Settings& loaded() const override { return loaded_; }
  /// It gives the file's name, the line and the cause.
  [[nodiscard]] const std::optional<std::string>& problem() const override { return problem_; }
  /// Edits the file as it is at this moment, and keeps its comments and its layout.
  [[nodiscard]] std::optional<std::string> save_changes(const Settings& before,
                                                        const Settings& after) const override;
  /// Saves the changes from `loaded`.
  [[nodiscard]] std::optional<std::string> save(const Settings& settings) const {
    return save_changes(loaded_, settings);
  }

 private:
  std::filesystem::path path_;
  Settings loaded_;
  std::optional<std::string> problem_;
};

}  // namespace tenwide::client
