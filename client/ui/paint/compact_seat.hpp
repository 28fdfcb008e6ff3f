#pragma once

#include "client/ui/paint/seat_view.hpp"

/// A player's game on a touch screen, where the field takes all the room that it can.
namespace tenwide::ui {

/// Before the zoom.
inline constexpr float kStatisticHeight = 29;

/// What needs a place besides the player's own hold, previews and statistics.
struct CompactExtras {
  bool menu = false;
  bool name = false;
  bool meter = false;
};

/// A part that is not needed is empty.
struct CompactLayout {
  Rect whole;
  Rect field;
  int headroom = 0;
  Rect hold;
  Rect next;
  Rect statistics;
  Rect menu;
  Rect name;
};

/// What text and buttons are enlarged by, since a phone on its side has smaller units.
float compact_zoom(const Canvas& canvas);
/// Puts the parts beside the field, or over and under it, whichever leaves the field larger.
CompactLayout compact_layout(const Canvas& canvas, Rect area, const rules::Ruleset& ruleset,
                             CompactExtras extras);
void draw_compact_player(Canvas& canvas, const CompactLayout& layout, const SeatView& seat,
                         const rules::SharedRuleset& ruleset, bool in_match, FieldStyle look);

}  // namespace tenwide::ui
