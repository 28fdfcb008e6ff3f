#pragma once

#include <string>

#include "client/ui/screens/draw_context.hpp"

/// Bringing friends in by a link.
namespace tenwide::ui {

/// Copies the link that opens the room, and returns true, so that the caller opens the dialog.
/// Only where `context.can_share_links()`.
bool invite_button(DrawContext& context, Gui& gui, Rect rect, const client::RoomView& room);
/// Shows the room's link and its QR code. Returns true when the player closes it.
bool draw_invite_dialog(DrawContext& context, Gui& gui, const client::RoomView& room);

/// As large as fits in the middle of `rect`.
void draw_qr_code(DrawContext& context, Canvas& canvas, Rect rect, const std::string& link);
/// Cuts a card from the top of `area`, with the whole link on it.
void cut_link_card(Canvas& canvas, Rect& area, const std::string& link, float size = 12);

}  // namespace tenwide::ui
