#pragma once

#include "client/ui/screens/draw_context.hpp"

/// The screens that let a name be used on several devices.
namespace tenwide::ui {

/// Not offline, and not on a server that is known to be too old.
bool codes_available(const DrawContext& context);

/// The player's name on the current server. It leads to the next three.
ScreenPtr name_screen();
ScreenPtr pairing_screen();
/// It is `offered` if the player did not ask for it.
ScreenPtr recovery_screen(bool offered);
/// Once the code has worked, the server is selected under its name, and `then` is taken from the title
/// screen.
ScreenPtr use_code_screen(Intent then);

/// Uses the code that came with the launch. Unless a flag has chosen the name, it asks before it takes the
/// code's; an invitation asks for a new one. `then` is taken if the code works or is declined, but not if it
/// is wrong. With no code, it is the page for a stranger to a private server, which has refused `link.name`.
ScreenPtr linked_code_screen(const LaunchOptions& link, Intent then);

/// Browsers forget what they store. So once a player in one has finished a game and is on the title screen,
/// in that visit or a later one, this offers them a recovery code, and never does again.
void offer_recovery_when_due(Context& context);

}  // namespace tenwide::ui
