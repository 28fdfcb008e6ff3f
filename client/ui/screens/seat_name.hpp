#pragma once

#include <string_view>

#include "client/ui/paint/words.hpp"
#include "common/locale/translate.hpp"
#include "common/replay/playback.hpp"
#include "common/wire/erased_name.hpp"

namespace tenwide::ui {

/// The name to show for a seat of a replay, whose player may have been erased. It lasts as long as
/// `standing`.
inline std::string_view seat_name(const pb::Standing& standing) {
  if (standing.name() != wire::kErasedName) return standing.name();
  // Unlike tr, this gives text that is not a temporary.
  const auto translatable = [](std::string_view english) { return english; };
  return locale::translate(current_language(), translatable("(erased)"));
}

}  // namespace tenwide::ui
