#pragma once

#include <string>

#include "client/ui/paint/widgets.hpp"
#include "client/ui/screens/result_view.hpp"
#include "client/ui/screens/scene_view.hpp"

/// What a spectator is shown, apart from the buttons.
namespace tenwide::ui {

/// The mode, the room and how many are still in, in one line.
std::string facts_of(const DrawContext& context, const Scene& scene);
/// Says over a solo game's field that it is paused or over, if it is.
void draw_solo_banner(Canvas& canvas, Rect field, const Scene& scene);
/// Who won or what was scored, the standings of a match, and the last field of the scene's first choice.
void draw_outcome(DrawContext& context, Gui& gui, Rect area, const client::Table& table, const Scene& scene,
                  const pb::Room* room, ResultView& view);
/// Whose game it is, in the classic panel's column.
void draw_classic_watcher(Canvas& canvas, Rect column, const SeatView& seat);
/// Who is in a room, and what it is waiting for.
void draw_room_members(DrawContext& context, Gui& gui, const client::RoomView& room, ScrollList& list);

}  // namespace tenwide::ui
