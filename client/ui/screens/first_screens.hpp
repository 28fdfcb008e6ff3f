#pragma once

#include "client/ui/screens/context.hpp"

namespace tenwide::ui {

/// Chooses the server and the name, and opens over the title whatever the options ask for.
void open_first_screens(Context& context, const LaunchOptions& launch);
/// The same, in place of what is open, and on the same server.
void follow_link(Context& context, LaunchOptions link);
/// A private server has refused the player. What is open is opened again once they are in.
void ask_for_invitation(Context& context);

}  // namespace tenwide::ui
