#pragma once

#include <optional>
#include <string>

#include "client/play/bindings.hpp"
#include "common/locale/language.hpp"
#include "common/rules/ruleset.hpp"
#include "common/text/name.hpp"
#include "common/wire/address.hpp"

namespace tenwide::ui {

/// What the command line asks for. It holds for this run, and does not change the settings file.
struct LaunchOptions {
  std::optional<wire::Address> connect;
  std::optional<text::Name> name;
  std::optional<rules::ModeId> mode;
  std::string watch;
  std::string room;
  std::string replay;  ///< A file's path.
  std::optional<client::Layout> keys;
  std::optional<locale::Language> language;
  bool require_trusted = false;
};

}  // namespace tenwide::ui
