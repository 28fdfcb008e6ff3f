#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "client/play/bindings.hpp"
#include "common/locale/language.hpp"
#include "common/rules/ruleset.hpp"
#include "common/text/code.hpp"
#include "common/text/name.hpp"
#include "common/wire/address.hpp"

namespace tenwide::ui {

/// What a link can ask for. All but Embed are flags of the window too.
enum class LaunchKey { Name, Mode, Room, Game, Watch, Code, Language, Embed, Profile };

/// As it is spelt in a link, and after a flag's two dashes.
std::string_view spelling_of(LaunchKey key);

struct LinkError {
  enum class Kind { BadValue, Repeated, Conflict, RecoveryCode, NothingToEmbed };

  Kind kind = Kind::BadValue;
  LaunchKey key{};
  LaunchKey other{};  ///< Of a Conflict.
  std::string value;  ///< The bad one, safe to show. Empty for a code.

  bool operator==(const LinkError&) const = default;
};

/// What the command line or a link asks for. It holds for this run, and does not change the settings.
struct LaunchOptions {
  std::optional<wire::Address> connect;  ///< In a browser, the page's own server.
  std::optional<text::Name> name;
  std::optional<rules::ModeId> mode;
  std::string watch;  ///< With a game or a room, whose field is the large one.
  std::string room;
  std::string replay;  ///< A file's path.
  std::optional<client::Layout> keys;
  std::optional<locale::Language> language;
  bool require_trusted = false;
  std::string game;     ///< An id.
  std::string profile;  ///< A player's name.
  std::optional<text::Code> code;
  bool spectate = false;  ///< Watch, though `watch` may name nobody: the room, or else the list of games.
  bool lobby = false;     ///< Show the list of rooms.
  bool embed = false;
  bool from_link = false;          ///< A link never creates a room.
  std::optional<LinkError> error;  ///< Why the link cannot be followed.

  [[nodiscard]] bool watching() const { return spectate || !watch.empty() || !game.empty(); }
  [[nodiscard]] bool has_destination() const {
    return mode || !room.empty() || lobby || watching() || !profile.empty();
  }

  /// Takes a value as a person typed it. Returns false, and changes nothing, if it is a bad one.
  [[nodiscard]] bool set(LaunchKey key, std::string_view typed);
  /// Two things that it asks for, and that cannot both be done.
  [[nodiscard]] std::optional<std::pair<LaunchKey, LaunchKey>> conflict() const;

  bool operator==(const LaunchOptions&) const = default;
};

}  // namespace tenwide::ui
