#pragma once

#include "client/ui/screens/context.hpp"

namespace tenwide::ui {

/// What a link must ask for to bring back what is shown, as after a reload.
LaunchOptions shown_link(const Context& context);

}  // namespace tenwide::ui
