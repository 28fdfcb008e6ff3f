#pragma once

#include <cstddef>
#include <vector>

#include "client/ui/paint/compact_seat.hpp"
#include "client/ui/screens/scene.hpp"

namespace tenwide::ui {

/// What needs a place in a match besides its seats, its score and its notes.
struct MatchExtras {
  bool buttons = false;  ///< Menu and Chat, and on a wide screen the status beside them.
  float side_foot = 0;   ///< Left free for thumbs, on both sides of a wide screen.
  float notes = 0;       ///< The least height of the notes.
};

/// A seat with its hold, previews and statistics: a compact one, or else one that `draw_player` fits in
/// `parts.whole`.
struct SeatPanel {
  std::size_t seat = 0;
  bool compact = false;
  CompactLayout parts;
};

/// A part that is not needed is empty.
struct MatchLayout {
  std::vector<SeatPanel> panels;  ///< The large seat's, after any other.
  std::vector<Rect> small;        ///< By seat. Those of a crowd who went out early have none.
  Rect score;
  Rect notes;
  Rect hint;  ///< Of how to choose a target. Without it, the notes say that.
  Rect status;
  Rect chat;
  Rect middle;  ///< Between two seats that are shown as equals.
};

/// Nothing moves while the large seat stays the same and its player stays in, except as a crowd thins out.
MatchLayout lay_out_match(const Canvas& canvas, Rect area, const Scene& scene, std::size_t large,
                          MatchExtras extras);

}  // namespace tenwide::ui
