#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "client/play/bindings.hpp"
#include "client/play/handling.hpp"
#include "common/locale/language.hpp"
#include "common/wire/address.hpp"

namespace tenwide::client {

struct Settings {
  static constexpr std::size_t kRecentServers = 8;

  std::string name;                           ///< Empty, or valid by text::parse_name.
  std::vector<wire::Address> recent_servers;  ///< The latest first.
  std::optional<locale::Language> language;   ///< Nothing follows the system.
  bool controls_shown = false;                ///< The first run's page of controls has been seen.
  bool require_trusted_certificate = false;   ///< Refuse a server that the system does not trust.

  Timing timing;
  Bindings bindings;

  int volume = 70;  ///< 0 to 100.
  bool ghost = true;
  bool full_screen = false;
  bool reduced_motion = false;
  bool patterns = false;  ///< Pieces differ without colour.

  void remember_server(const wire::Address& address);

  bool operator==(const Settings&) const = default;
};

std::filesystem::path default_settings_file();

/// The settings on disk. Nothing here throws, and a file that could not be read is never overwritten.
class SettingsFile {
 public:
  explicit SettingsFile(std::filesystem::path path = default_settings_file());

  /// The defaults, if there is no file or it has a problem.
  [[nodiscard]] const Settings& loaded() const { return loaded_; }
  /// Why the file could not be read, in English, with its name, the line and the cause.
  [[nodiscard]] const std::optional<std::string>& problem() const { return problem_; }

  /// Writes the values in which `after` differs from `before` into the file as it is at this moment, and
  /// leaves the rest of it. Returns why it did not, in English.
  [[nodiscard]] std::optional<std::string> save_changes(const Settings& before, const Settings& after) const;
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
