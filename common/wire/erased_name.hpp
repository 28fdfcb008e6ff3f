#pragma once

#include <string_view>

namespace tenwide::wire {

/// What a seat is called once its player has been erased. Release 1.0 refuses a replay unless each seat has a
/// valid name, so this is one, and is its own key. Nobody can claim it.
inline constexpr std::string_view kErasedName = "(erased)";

}  // namespace tenwide::wire
