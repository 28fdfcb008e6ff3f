#include "client/ui/screens/results_page.hpp"

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/results.hpp"
#include "client/ui/screens/room_page.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {

bool ResultsPage::draw(DrawContext& context, Gui& gui, const client::RoomView& room,
                       const client::Table& table, ChatBox& chat) {
  Canvas& canvas = gui.canvas;
  fit_to_phone(canvas);
  Rect area = page(canvas, winner_text(table), canvas.wide() ? 720 : 520, result_note(table, room.state));
  Rect foot = footer(area);
  canvas.text(area.cut_bottom(14, 6), progress_of(context, room), {12, theme::kAccent, Align::Centre});
  const Rect talk = canvas.wide() ? area.cut_right(area.w * 0.38F, 12) : area.cut_bottom(area.h * 0.4F, 6);
  if (const std::string notes = rating_notes(table, room.state); !notes.empty()) {
    canvas.paragraph(area.cut_bottom(canvas.height_of(notes, area.w, 11) + 2, 4), notes, {11, theme::kText});
  }
  chat.take_scrolling(gui, talk);
  draw_standings(gui, area, table, &room.state, list_);
  chat.draw(context, gui, talk, false);
  const float share = foot.w / 5;
  if (button(gui, "leave", foot.cut_left(share - 6, 6), tr("Leave"), {.size = 13}))
    context.queue(&Context::pop);
  // The next match could start behind the replay of a player who is ready.
  const pb::Room::Member* own = room.own();
  const bool may_replay =
      table.saving && table.saving->state() == pb::Saving::SAVED && (own == nullptr || !own->ready());
  if (button(gui, "replay", foot.cut_left(share - 6, 6), tr("Replay"), {.enabled = may_replay, .size = 13}))
    context.queue(opening(replay_screen_of_game, table.game_id));
  const bool to_page = button(gui, "page", foot.cut_left(share * 1.6F, 6), tr("Room and chat"),
                              {.primary = room.own_member == 0, .size = 13}) ||
                       gui.take(Gesture::Kind::Back);
  ready_button(context, gui, foot, room, tr("Rematch"));
  return to_page;
}

}  // namespace tenwide::ui
