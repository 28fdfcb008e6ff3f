#pragma once

#include <optional>
#include <string>

#include "client/ui/screens/context.hpp"

/// Hosting a game for the local network, which only the window can do.
namespace tenwide::ui {

ScreenPtr host_screen();
ScreenPtr guest_names_screen();

/// Starts the server, and moves the player to it under this name.
std::optional<ServiceError> start_hosting(Context& context, const text::Name& name);
/// A player who was on that server goes offline.
void stop_hosting(Context& context);
/// Asks the server afresh, and brings `context.hosted_game` up to date.
void look_at_hosted_game(Context& context);
/// Does that now and then. Call it in every turn of the loop.
void follow_hosted_game(Context& context);

/// What stopping would do to the guests.
std::string guests_warning(int guests);

}  // namespace tenwide::ui
