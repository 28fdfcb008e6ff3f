#pragma once

#include <string>

#include "client/ui/screens/draw_context.hpp"
#include "client/ui/screens/scene.hpp"

/// Choosing whom to attack, where the room's rules leave that to the player.
namespace tenwide::ui {

/// Moves the target on to the next opponent, if that is what this key does now, and returns whether it did.
/// A command that the player has bound to the key comes first.
bool take_target_key(Context& context, client::Key key);
/// Who the target is, and how to choose; in `one_line`, only the first that applies. Empty if there is no
/// choice.
std::string target_hint(const DrawContext& context, const Scene& scene, bool one_line);

}  // namespace tenwide::ui
