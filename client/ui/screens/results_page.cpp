#include "client/ui/screens/results_page.hpp"

#include <algorithm>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/acts.hpp"
#include "client/ui/screens/match_menu.hpp"
#include "client/ui/screens/results.hpp"
#include "client/ui/screens/room_page.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {

void ResultsPage::update(Context& context, const client::Table& table) {
  view_.update(context.now, table);
  if (!context.model().room->in_rated_set()) leaving_after_.clear();
}

bool ResultsPage::draw(DrawContext& context, Gui& gui, const client::RoomView& room,
                       const client::Table& table, ChatBox& chat) {
  constexpr float kLowestChat = 84;
  Canvas& canvas = gui.canvas;
  const bool asking = leaving_after_ == table.game_id;
  gui.set_inert(asking);
  fit_to_phone(canvas);
  draw_backdrop(canvas);
  Rect area = canvas.area().inset(12, 10).centred(canvas.wide() ? 760 : 520, canvas.touch() ? 900 : 540);
  const Rect foot = footer(area);
  const Rect progress = area.cut_bottom(14, 6);
  std::string notes = own_keys_note(table);
  if (const std::string rating = rating_notes(table, room.state); !rating.empty())
    notes += (notes.empty() ? "" : "\n") + rating;
  Rect talk = canvas.wide() ? area.cut_right(area.w * 0.36F, 10) : Rect{};
  // A report of a larger match is of the game alone.
  const std::string opponent =
      table.own_seat && table.seats.size() == 2 ? table.seats[1 - *table.own_seat].name : "";
  const float report_width = can_report(context, opponent) && !table.result->stopped() ? 70 : 0;
  const float notes_height =
      std::max(notes.empty() ? 0 : canvas.height_of(notes, area.w - report_width, 11) + 6,
               report_width > 0 ? 24.F : 0.F);
  if (!canvas.wide())
    talk = area.cut_bottom(std::max(area.h - notes_height - ResultView::ideal_height(table) - 6, kLowestChat),
                           6);
  Rect under = area.cut_bottom(notes_height);
  const Rect report = under.cut_right(report_width).cut_bottom(22);

  chat.take_scrolling(gui, talk);
  view_.draw(context, gui, area, table, &room.state, canvas.wide() ? &talk : nullptr);
  if (!notes.empty()) canvas.paragraph(under.moved(0, 4), notes, {11, theme::kText});
  if (report_width > 0)
    report_button(context, gui, report, opponent, table.game_id, {.size = 11, .quiet = true});
  chat.draw(context, gui, talk, false);
  canvas.text(progress, progress_of(context, room), {12, theme::kAccent, Align::Centre});
  const bool to_page = draw_buttons(context, gui, foot, room, table);
  if (!asking) return to_page;

  if (ask_to_leave_rated_set(context, gui)) context.queue([this](Context&) { leaving_after_.clear(); });
  return false;
}

bool ResultsPage::draw_buttons(DrawContext& context, Gui& gui, Rect rect, const client::RoomView& room,
                               const client::Table& table) {
  const bool bound = room.in_rated_set();
  const bool chooses = room.own() != nullptr && !bound;
  const float share = (rect.w + 6) / ((chooses ? 5.F : 3.6F) + (table.own_seat ? 1.F : 0.F));
  if (button(gui, "leave", rect.cut_left(share - 6, 6), tr("Leave"), {.size = 13})) {
    context.queue([this, bound, game = table.game_id](Context& next) {
      if (!bound) return next.pop();
      leaving_after_ = game;
    });
  }
  // Only players hear of the saving.
  const bool stored =
      table.own_seat ? table.saving && table.saving->state() == pb::Saving::SAVED : !table.result->stopped();
  const auto open = [&](ScreenPtr (*screen)(const std::string&)) {
    // The next match must not start behind it.
    if (chooses && room.own()->ready()) context.queue([](Context& next) { next.session().set_ready(false); });
    context.queue(opening(screen, table.game_id));
  };
  const ButtonStyle style{.enabled = stored && !bound, .size = 13};
  if (button(gui, "replay", rect.cut_left(share - 6, 6), tr("Replay"), style)) open(replay_screen_of_game);
  if (table.own_seat && button(gui, "review", rect.cut_left(share - 6, 6), tr("Review"), style))
    open(review_screen_of_game);
  const bool to_page = button(gui, "page", rect.cut_left(share * 1.6F - 6, 6), tr("Room and chat"),
                              {.primary = room.own() == nullptr, .preferred = !chooses, .size = 13}) ||
                       gui.take(Gesture::Kind::Back);
  const bool set_goes_on = table.result->has_set() && !table.result->set().has_winner();
  if (waits_for_own_start(room)) {
    start_button(context, gui, rect, room);
  } else if (chooses) {
    ready_button(context, gui, rect, room, set_goes_on ? tr("Ready") : tr("Rematch"));
  }
  return to_page;
}

}  // namespace tenwide::ui
