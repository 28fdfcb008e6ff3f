#pragma once

#include <span>

#include "tests/client/ui/explore/user.hpp"

namespace tenwide::explore {

/// Something that can happen other than the use of a widget.
struct Incident {
  const char* name;
  bool (*matters)(const User& user);  ///< Whether it is likely to show just now. It can happen at any time.
  void (*happen)(User& user);
  Millis takes = 300;  ///< Until it shows.
};

/// A screen or a dialog that needs a new state of the world needs a line in this list. The first
/// leads from anywhere to the title.
std::span<const Incident> incidents();

}  // namespace tenwide::explore
