#pragma once

#include "tests/client/ui/explore/user.hpp"

/// Each leads from wherever the user is to the title, or throws std::logic_error.
namespace tenwide::explore {

/// Only a game that the user is still in may answer Escape with a menu, whose way out is then chosen.
void leave_by_escape(User& user);
/// With the pointer alone.
void leave_by_back_buttons(User& user);
/// With a browser's Back button, and otherwise as with Escape.
void leave_by_going_back(User& user);

}  // namespace tenwide::explore
