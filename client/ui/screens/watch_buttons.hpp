#pragma once

#include <optional>
#include <vector>

#include "client/ui/screens/draw_context.hpp"

namespace tenwide::ui {

enum class WatchButton { Back, RoomPage, CopyLink, Download, Replay, Report };

/// In one row, with the place of Report left for `report_button`. Returns the one that was pressed.
std::optional<WatchButton> draw_watch_buttons(Gui& gui, Rect rect, const std::vector<WatchButton>& buttons);
/// The link names the game by its id, which shows a code room's match without giving away the code.
void copy_link_to(DrawContext& context, Gui& gui, const client::Table& table,
                  std::optional<std::size_t> large_seat);

}  // namespace tenwide::ui
