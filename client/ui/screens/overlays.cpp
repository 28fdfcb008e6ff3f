#include "client/ui/screens/overlays.hpp"

#include <algorithm>
#include <utility>

#include "client/session/refusal_queue.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/hosting.hpp"
#include "client/ui/screens/page.hpp"

namespace tenwide::ui {
namespace {

/// For the word that a game is saved, before the window closes anyway.
constexpr Millis kLongestWait = 3000;

bool solo_game_under_way(const client::Session* session) {
  if (session == nullptr || session->model().activity != client::Activity::Solo) return false;
  const rules::Board* board = session->own_board();
  return board != nullptr && !board->over() && board->locks > 0;
}

/// The highest place for `box` in `area` that covers no widget, or else the one that covers least.
Rect clear_of_widgets(const Gui& gui, Rect box, Rect area) {
  const auto covered = [&](Rect place) {
    float sum = 0;
    for (const Gui::PlacedWidget& other : gui.widgets()) {
      const float across = std::min(place.right(), other.rect.right()) - std::max(place.x, other.rect.x);
      sum += std::max(across, 0.F) * other.rect.clipped_to(place).h;
    }
    return std::pair(sum, place.y);
  };
  auto least = covered(box);
  for (const Gui::PlacedWidget& other : gui.widgets()) {
    if (least.first == 0 && least.second == box.y) break;
    const Rect place{box.x, other.rect.bottom() + 2, box.w, box.h};
    if (place.y > box.y && place.bottom() <= area.bottom()) least = std::min(least, covered(place));
  }
  return {box.x, least.second, box.w, box.h};
}

/// Under any before it. A wide window has it in the corner, away from the falling piece.
void draw_strip(Gui& gui, Rect& area, const std::string& message, Colour colour) {
  Canvas& canvas = gui.canvas;
  const float width = std::min({canvas.width_of(message, 12) + 26, area.w, 440.F});
  const float height = canvas.height_of(message, width - 24, 12) + 12;
  const float left = canvas.wide() ? area.right() - width : area.centre().x - width / 2;
  const Rect box = clear_of_widgets(gui, {left, area.y, width, height}, area);
  area.cut_top(box.bottom() - area.y, 4);
  canvas.rounded(box, kRadius, theme::kRaised);
  canvas.outline(box, kRadius, 1, colour);
  canvas.paragraph(box.inset(12, 6), message, {.size = 12, .align = Align::Centre, .role = TextRole::Status});
}

void draw_strips(DrawContext& context, Gui& gui, Rect area) {
  if (context.needs_server()) {
    const client::LinkStatus& link = context.model().link;
    if (link.state == client::LinkState::Reconnecting && link.moving) {
      draw_strip(gui, area, tr("Moving to another server…"), theme::kAccent);
    } else if (link.state == client::LinkState::Reconnecting) {
      draw_strip(gui, area,
                 link.server_stopped ? tr("The server has stopped. Reconnecting if it comes back…")
                                     : tr("Connection lost. Reconnecting…"),
                 theme::kDanger);
    } else if (link.stalled && !context.session().cut_off()) {
      draw_strip(gui, area, tr("The connection has stalled…"), theme::kDanger);
    }
  }
  if (const Millis left = context.toast_time_left(); left > 0) {
    draw_strip(gui, area, context.toast_text(), theme::kAccent);
    context.redraw_in(left);
  }
}

}  // namespace

bool Overlays::covering(const Context& context) const {
  return quit_state_ != QuitState::No || !context.notices.empty() || act_dialogs_.is_open() ||
         ConnectionDialogs::covering(DrawContext(context));
}

void Overlays::ask_to_close(Context& context) {
  look_at_hosted_game(context);
  if (quit_state_ != QuitState::No || !context.hosted_game || context.hosted_game->guests == 0)
    return ask_about_game(context);
  if (solo_game_under_way(context.server.session())) context.session().pause_if_allowed();
  quit_state_ = QuitState::AskingHost;
  context.redraw_in(0);
}

void Overlays::ask_about_game(Context& context) {
  if (quit_state_ != QuitState::No || !solo_game_under_way(context.server.session())) {
    close(context);
    return;
  }
  context.session().pause_if_allowed();
  quit_state_ = QuitState::Asking;
  context.redraw_in(0);
}

void Overlays::close(Context& context) {
  client::Session* session = context.server.session();
  if (solo_game_under_way(session)) {
    session->pause_if_allowed();
  } else if (session != nullptr && session->model().activity != client::Activity::Idle) {
    session->leave();
  }
  if (session != nullptr) session->update(context.now);
  context.save_settings();
  quit_state_ = QuitState::Done;
}

void Overlays::update(Context& context) {
  follow_hosted_game(context);
  if (quit_state_ == QuitState::AskingHost && !context.hosted_game) quit_state_ = QuitState::No;
  connection_dialogs_.update(context);
  announcements_.update(context);
  client::Session* session = context.server.session();
  if (session == nullptr) return;
  while (const auto refusal = session->take_refusal()) {
    // The title asks for these lists by itself, and does without them.
    const auto request = refusal->request();
    if (context.on_title() && (request == pb::ClientMessage::kTop || request == pb::ClientMessage::kGames))
      continue;
    if (client::room_was_closed(*refusal)) {
      if (!context.embedded()) context.notify(tr("Room closed"), tr("A moderator closed the room."));
    } else if (request != pb::ClientMessage::kReplay && request != pb::ClientMessage::kBest) {
      // A ReplayLoader tries again, and says it once. A game does without the best that it has asked for.
      context.toast(explain(*refusal));
    }
    context.top().refused(*refusal);
    connection_dialogs_.refused(*refusal);
  }
  if (const std::string warning = context.server.take_warning(); !warning.empty()) {
    context.toast(tr("What you do here may not be kept: {}", warning));
  }
  // A game that cannot be paused may end while the question is open.
  if (quit_state_ == QuitState::Asking && !solo_game_under_way(session)) {
    quit_state_ = QuitState::Ending;
    end_by_ = context.now + kLongestWait;
  }
  const auto& table = session->model().table;
  if (quit_state_ == QuitState::Ending && (!table || table->saving || context.now >= end_by_)) close(context);
}

void Overlays::draw_quit_dialog(DrawContext& context, Gui& gui) {
  if (quit_state_ != QuitState::Asking || !solo_game_under_way(&context.session())) {
    dialog(gui, gui.canvas.area(), tr("Saving…"), -10);
    return;
  }
  const bool stops = context.session().can_pause() || context.session().paused();
  std::string message = tr("You can continue it the next time you play, or end it now.") + "\n" +
                        outcome_if_ended(*context.session().own_board(), context.model().table->practice);
  if (context.address() && !context.on_hosted_server())
    message += "\n" + tr("A server waits only some minutes, and then ends it.");
  if (!stops) message += "\n" + tr("The game's clock does not stop.");
  const int answer = ask(gui, tr("A game is under way"), message,
                         {tr("Keep it and quit"), tr("End it and quit"), tr("Cancel")});
  if (answer == 0) context.queue([this](Context& next) { close(next); });
  if (answer == 1) {
    context.queue([this](Context& next) {
      next.session().resign();
      quit_state_ = QuitState::Ending;
      end_by_ = next.now + kLongestWait;
    });
  }
  if (answer == 2) context.queue([this](Context&) { quit_state_ = QuitState::No; });
}

void Overlays::draw_guests_dialog(DrawContext& context, Gui& gui) {
  const int answer = ask(gui, tr("You are hosting"), guests_warning(context.hosted_game()->guests),
                         {tr("Keep hosting"), tr("Stop hosting and quit")}, 0);
  if (answer >= 0) context.queue([this](Context&) { quit_state_ = QuitState::No; });
  if (answer == 1) context.queue([this](Context& next) { ask_about_game(next); });
}

void Overlays::draw(DrawContext& context, Gui& gui) {
  if (quit_state_ == QuitState::AskingHost && context.hosted_game()) {
    draw_guests_dialog(context, gui);
  } else if (quit_state_ != QuitState::No) {
    draw_quit_dialog(context, gui);
  } else if (const Notice* notice = context.notice()) {
    if (ask(gui, notice->title, notice->message, {tr("OK")}) == 0) {
      context.queue([](Context& next) { next.notices.pop_front(); });
    }
  } else if (act_dialogs_.is_open() && !ConnectionDialogs::covering(context)) {
    act_dialogs_.draw(context, gui);
  } else {
    connection_dialogs_.draw(context, gui);
  }
  Rect area = gui.canvas.area().inset(8, 6);
  connection_dialogs_.draw_first_certificate(context, gui, area);
  announcements_.draw(context, gui, area);
  draw_strips(context, gui, area);
}

}  // namespace tenwide::ui
