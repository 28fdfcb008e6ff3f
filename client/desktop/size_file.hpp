#pragma once

#include <optional>

#include "client/ui/paint/geometry.hpp"

namespace tenwide::ui {

// The window's size in pixels. It has a file of its own, because release 1.0 refuses settings with a key that
// it does not know. Nothing in it is worth a message, so failures are passed over.

std::optional<Vec> load_window_size();
void save_window_size(Vec size);

}  // namespace tenwide::ui
