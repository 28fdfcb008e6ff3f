#pragma once

#include "client/ui/paint/gui.hpp"
#include "client/ui/screens/draw_context.hpp"

namespace tenwide::ui {

/// Says why the connection has failed, and offers what can be done where there is no other server.
void draw_failure_in_browser(DrawContext& context, Gui& gui, const client::Failure& failure);

}  // namespace tenwide::ui
