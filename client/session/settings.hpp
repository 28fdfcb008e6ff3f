#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/play/bindings.hpp"
#include "client/play/handling.hpp"
#include "client/play/touch_settings.hpp"
#include "common/locale/language.hpp"
#include "common/wire/address.hpp"

namespace tenwide::client {

struct Settings {
  static constexpr std::size_t kRecentServers = 8;

  std::string name;                           ///< Empty, or valid by text::parse_name.
  std::vector<wire::Address> recent_servers;  ///< The latest first.
  std::optional<locale::Language> language;   ///< Nothing follows the system.
  bool controls_shown = false;                ///< The first run's page of controls has been seen.
  bool game_finished = false;                 ///< A game has been played to its end in a browser.
  bool recovery_offered = false;              ///< A browser has offered a recovery code.
  std::string last_mode;                      ///< The key of the mode last played alone, or empty.
  bool require_trusted_certificate = false;   ///< Refuse a server that the system does not trust.

  Timing timing;
  Bindings bindings;
  TouchSettings touch;

  int volume = 70;  ///< Of the effects, from 0 to 100.
  int music_volume = 50;
  bool ghost = true;
  bool full_screen = false;
  bool reduced_motion = false;
  bool patterns = false;  ///< Pieces differ without colour.
  /// By rules::Piece, as 0xRRGGBB. A piece that has none keeps the game's own.
  std::array<std::optional<std::uint32_t>, 7> piece_colours;

  /// Puts it first in `recent_servers`. It is taken by value because it may be one of that list's own.
  void remember_server(wire::Address address) {
    std::erase(recent_servers, address);
    recent_servers.insert(recent_servers.begin(), std::move(address));
    if (recent_servers.size() > kRecentServers) recent_servers.pop_back();
  }

  bool operator==(const Settings&) const = default;
};

/// Where the settings are kept from one run to the next. Nothing here throws.
class SettingsStore {
 public:
  virtual ~SettingsStore() = default;

  /// As they were at the start. The defaults, if none were stored or there is a problem.
  [[nodiscard]] virtual const Settings& loaded() const = 0;
  /// Why the stored settings could not be read, in English.
  [[nodiscard]] virtual const std::optional<std::string>& problem() const = 0;
  /// Stores only the values in which `after` differs from `before`, since another window may have changed
  /// the others. Returns why it did not, in English.
  [[nodiscard]] virtual std::optional<std::string> save_changes(const Settings& before,
                                                                const Settings& after) const = 0;
};

}  // namespace tenwide::client
