#include "client/ui/screens/watch_buttons.hpp"

#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/page.hpp"

namespace tenwide::ui {
namespace {

bool draw_watch_button(Gui& gui, Rect rect, WatchButton which) {
  constexpr ButtonStyle kSmall{.size = 12};
  switch (which) {
    case WatchButton::Back: return button(gui, "back", rect, tr("Back"), {.preferred = true, .size = 12});
    case WatchButton::RoomPage: return button(gui, "page", rect, tr("Room and chat"), kSmall);
    case WatchButton::CopyLink: return button(gui, "copy_link", rect, tr("Copy link"), kSmall);
    case WatchButton::Download: return button(gui, "download", rect, tr("Download"), kSmall);
    case WatchButton::Replay: return button(gui, "replay", rect, tr("Watch the replay"), kSmall);
    case WatchButton::Report: break;
  }
  return false;
}

}  // namespace

std::optional<WatchButton> draw_watch_buttons(Gui& gui, Rect rect, const std::vector<WatchButton>& buttons) {
  std::optional<WatchButton> pressed;
  int index = 0;
  for (const WatchButton which : buttons) {
    if (draw_watch_button(gui, rect.column(index++, static_cast<int>(buttons.size()), 6), which))
      pressed = which;
  }
  return pressed;
}

void copy_link_to(DrawContext& context, Gui& gui, const client::Table& table,
                  std::optional<std::size_t> large_seat) {
  const bool choice_matters = large_seat && table.seats.size() > 1;
  const auto link = context.share_link(
      {.watch = choice_matters ? table.seats[*large_seat].name : "", .game = table.game_id});
  if (link) copy_and_say(context, gui, *link, tr("The link to this game is on the clipboard."));
}

}  // namespace tenwide::ui
