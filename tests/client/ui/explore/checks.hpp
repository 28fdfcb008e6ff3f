#pragma once

#include "tests/client/ui/explore/user.hpp"

/// What must hold in every state. Each throws std::logic_error, which the App does not catch, if it does not.
namespace tenwide::explore {

/// Widgets lie inside the window and apart, one of them has the focus, and the server has made sense.
void check_frame(const User& user);
/// Every widget is an element, and every element has a label and an id of its own.
void check_elements(const User& user);
/// Straight after a frame.
void check_that_drawing_changes_nothing(User& user);

}  // namespace tenwide::explore
