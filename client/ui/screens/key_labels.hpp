#pragma once

#include <string>
#include <vector>

#include "client/play/bindings.hpp"
#include "client/ui/platform.hpp"

namespace tenwide::ui {

/// As the user's keyboard is labelled.
std::string label_of(Platform& platform, client::Key key);
/// A command's keys on the keyboard, or on the gamepad.
std::vector<std::string> labels_of(Platform& platform, const client::Bindings& bindings,
                                   client::Command command, bool gamepad);

}  // namespace tenwide::ui
