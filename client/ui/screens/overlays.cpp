#include "client/ui/screens/overlays.hpp"

#include "client/core/identities.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

const client::LinkStatus* link_in_view(Context& context) {
  const client::Session* session = context.link.started();
  return session != nullptr && context.top().needs_link() ? &session->model().link : nullptr;
}

const client::Failure* failure_in_view(Context& context) {
  const client::LinkStatus* link = link_in_view(context);
  return link != nullptr && link->state == client::LinkState::Failed && link->failure ? &*link->failure
                                                                                      : nullptr;
}

bool solo_game_under_way(const client::Session* session) {
  if (session == nullptr || session->model().activity != client::Activity::Solo) return false;
  const rules::Board* board = session->own_board();
  return board != nullptr && !board->over() && board->locks > 0;
}

void go_offline(Context& context) {
  context.go_home();
  context.link.aim(std::nullopt, context.link.name() ? context.link.name() : context.usual_name(false));
}

void draw_changed_certificate(Context& context, Gui& gui, const client::Failure& failure) {
  std::string message = explain(failure);
  for (std::size_t at = 0; at < failure.fingerprint.size(); at += 8) {
    message += (at % 32 == 0 ? "\n" : " ") + failure.fingerprint.substr(at, 8);
  }
  const int answer =
      ask(gui, tr("Certificate changed"), message,
          {tr("Do not connect"), tr("Accept the new certificate"), tr("It is a different server")}, 0);
  if (answer == 1) client::Identities().accept_certificate(*context.link.address(), failure.fingerprint);
  if (answer == 2) client::Identities().forget_address(*context.link.address());
  if (answer == 1 || answer == 2) context.session().retry();
  if (answer == 0) go_offline(context);
}

void draw_failure(Context& context, Gui& gui, const client::Failure& failure) {
  if (failure.cause == client::Failure::Cause::CertificateChanged) {
    draw_changed_certificate(context, gui, failure);
    return;
  }
  const int answer = ask(gui, tr("Not connected"), server_text(context.link) + "\n" + explain(failure),
                         {tr("Try again"), tr("Change server or name"), tr("Play offline")});
  if (answer == 0) context.session().retry();
  if (answer == 1) {
    context.go_home();
    context.push(connect_screen());
  }
  if (answer == 2) go_offline(context);
}

/// Under any before it. A wide window has it in the corner, away from the falling piece.
void draw_strip(Canvas& canvas, Rect& room, const std::string& message, Colour colour) {
  const float width = std::min({canvas.width_of(message, 12) + 26, room.w, 440.F});
  const float height = canvas.height_of(message, width - 24, 12) + 12;
  Rect line = room.cut_top(height, 4);
  const Rect box = canvas.wide() ? line.cut_right(width) : line.centred(width, height);
  canvas.rounded(box, kRadius, theme::kRaised);
  canvas.outline(box, kRadius, 1, colour);
  canvas.paragraph(box.inset(12, 6), message, {12, theme::kText, Align::Centre});
}

void draw_strips(Context& context, Canvas& canvas) {
  Rect room = canvas.area().inset(8, 6);
  if (const client::LinkStatus* link = link_in_view(context)) {
    if (link->state == client::LinkState::Reconnecting) {
      draw_strip(canvas, room, tr("Connection lost. Reconnecting…"), theme::kDanger);
    } else if (link->stalled) {
      draw_strip(canvas, room, tr("The connection has stalled…"), theme::kDanger);
    }
  }
  if (context.now < context.toast_until) {
    draw_strip(canvas, room, context.toast_text, theme::kAccent);
    context.redraw_in(context.toast_until - context.now);
  }
}

}  // namespace

bool Overlays::covering(Context& context) const {
  return closing_ != Closing::No || !context.notices.empty() || failure_in_view(context) != nullptr;
}

void Overlays::ask_to_close(Context& context) {
  if (closing_ != Closing::No || !solo_game_under_way(context.link.started())) {
    close(context);
    return;
  }
  context.session().look_away();
  closing_ = Closing::Asking;
  context.redraw_in(0);
}

void Overlays::close(Context& context) {
  client::Session* session = context.link.started();
  if (solo_game_under_way(session)) {
    session->look_away();
  } else if (session != nullptr && session->model().activity != client::Activity::Idle) {
    session->leave();
  }
  if (session != nullptr) session->update(context.now);
  context.save_settings();
  closing_ = Closing::Done;
}

void Overlays::update(Context& context) {
  client::Session* session = context.link.started();
  if (session == nullptr) return;
  while (const auto refusal = session->take_refusal())
    context.toast(explain(refusal->code(), refusal->text()));
  if (const std::string warning = context.link.take_warning(); !warning.empty()) {
    context.toast(tr("What you do here may not be kept: {}", warning));
  }
  const auto& table = session->model().table;
  if (closing_ == Closing::Counting && (!table || table->saving || context.now >= count_by_)) close(context);
}

void Overlays::draw_closing(Context& context, Gui& gui) {
  if (closing_ != Closing::Asking) {
    dialog(gui, gui.canvas.area(), tr("Saving…"), -10);
    return;
  }
  const bool stops = context.session().can_pause() || context.session().paused();
  std::string message = tr("You can continue it the next time you play, or have it counted as it stands.");
  if (context.link.address()) message += "\n" + tr("A server waits only some minutes, and then counts it.");
  if (!stops) message += "\n" + tr("Its clock does not stop.");
  const int answer = ask(gui, tr("A game is under way"), message,
                         {tr("Keep it and quit"), tr("Count it and quit"), tr("Cancel")});
  if (answer == 0) close(context);
  if (answer == 1) {
    constexpr Millis kLongestWait = 3000;
    context.session().resign();
    closing_ = Closing::Counting;
    count_by_ = context.now + kLongestWait;
  }
  if (answer == 2) closing_ = Closing::No;
}

void Overlays::draw(Context& context, Gui& gui) {
  if (closing_ != Closing::No) {
    draw_closing(context, gui);
  } else if (!context.notices.empty()) {
    const Notice& notice = context.notices.front();
    if (ask(gui, notice.title, notice.message, {tr("OK")}) == 0) context.notices.pop_front();
  } else if (const client::Failure* failure = failure_in_view(context)) {
    draw_failure(context, gui, *failure);
  }
  draw_strips(context, gui.canvas);
}

}  // namespace tenwide::ui
