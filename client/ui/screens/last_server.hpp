#pragma once

#include "client/ui/screens/context.hpp"

/// Where the window plays when it is started with nothing to say where.
namespace tenwide::ui {

/// Call it when the current server has answered. The next start returns to it.
void remember_current_server(Context& context);
/// Leaves every screen but the title, and plays on this computer, from the next start too.
void choose_offline(Context& context);
/// Connects to the last server, if there is one, and plays offline if it does not answer soon.
void return_to_last_server(Context& context);

}  // namespace tenwide::ui
