#include <algorithm>
#include <utility>

#include "client/session/server_url.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/hosting.hpp"
#include "client/ui/screens/invite.hpp"
#include "client/ui/screens/link.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

/// Asks whether to host, and then shows how to join.
class HostScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "host"; }
  [[nodiscard]] std::string_view phase() const override { return running_ ? "running" : "stopped"; }

  void update(Context& context) override {
    if (!std::exchange(filled_, true)) name_.set(context.settings().name);
    if (std::exchange(running_, context.hosted_game.has_value()) == running_) return;
    focus = {};
    confirming_ = false;
  }

  void draw(DrawContext& context, Gui& gui) override {
    if (context.hosted_game()) {
      draw_running(context, gui, *context.hosted_game());
    } else {
      draw_offer(context, gui);
    }
  }

 private:
  void draw_offer(DrawContext& context, Gui& gui) {
    Canvas& canvas = gui.canvas;
    Rect area = page(canvas, tr("Host a game"), 400);
    const Rect foot = footer(area);
    cut_paragraph(
        canvas, area,
        tr("Friends on the same Wi-Fi join by a link or a QR code, in a browser or in this game. They "
           "install nothing."));
    cut_paragraph(
        canvas, area,
        tr("Anyone on your local network can join, and nobody outside it, until you stop or quit. Your "
           "offline games are kept apart."),
        theme::kMuted);
    caption(canvas, area, tr("Your name"));
    bool go = text_field(gui, "name", area.cut_top(34, kGap), name_, "", name_.text().empty());
    canvas.paragraph(area.inset(4, 0), problem_,
                     {.size = 12, .colour = theme::kDanger, .role = TextRole::Status});
    back_button(context, gui, foot.column(0, 2, kGap));
    go |= button(gui, "start", foot.column(1, 2, kGap), tr("Start hosting"), {.primary = true});
    if (go) context.queue([this](Context& next) { start(next); });
  }

  void start(Context& context) {
    const auto player = name_.text().empty() ? context.usual_name(true) : text::parse_name(name_.text());
    if (!player) {
      problem_ = explain(pb::Refusal::BAD_NAME, "");
      focus = {"name"};
      return;
    }
    const auto error = start_hosting(context, *player);
    problem_ = error ? tr("The game cannot be hosted: {}", error->text) : "";
  }

  void draw_running(DrawContext& context, Gui& gui, const HostedGame& game) {
    Canvas& canvas = gui.canvas;
    gui.set_inert(confirming_);
    Rect area = page(canvas, tr("You are hosting"), canvas.wide() ? 660 : 400);
    const Rect foot = footer(area);
    const bool reachable = !game.status.addresses.empty();
    const std::string link =
        reachable ? play_url(client::home_url_of(game.status.addresses.front()), {.lobby = true}) : "";
    const std::string notes = notes_on(game.status);
    Rect picture;
    if (canvas.wide()) {
      area = area.centred(area.w, 300);
      picture = area.cut_left(std::min(300.F, area.w * 0.46F), 20);
    } else {
      const float words =
          canvas.height_of(notes, area.w - 8, 12) + canvas.height_of(advice(), area.w - 8, 13);
      picture = area.cut_top(std::clamp(area.h - words - 134, 90.F, 240.F), kGap);
    }
    if (reachable) {
      draw_qr_code(context, canvas, picture, link);
      cut_paragraph(canvas, area, advice());
      cut_link_card(canvas, area, link, 14);
    } else {
      card(canvas, picture);
      empty_state(canvas, picture, tr("No local network"));
      cut_paragraph(canvas, area,
                    tr("This computer has no address on a local network, so nobody can join. Connect it to a "
                       "Wi-Fi or a router, and the link appears here."),
                    theme::kAccent);
    }
    const Rect tools = area.cut_top(kButtonHeight, 6);
    if (button(gui, "copy", tools.column(0, 2, kGap), tr("Copy link"), {.enabled = reachable}))
      copy_and_say(context, gui, link, tr("The link is on the clipboard."));
    if (button(gui, "names", tools.column(1, 2, kGap), tr("Guests' names")))
      context.queue(opening(guest_names_screen));
    canvas.text(area.cut_top(canvas.wide() ? 34 : 22, 4),
                game.guests == 0 ? tr("No guests yet")
                                 : tr_plural("{} guest is connected", "{} guests are connected", game.guests),
                {14, game.guests == 0 ? theme::kMuted : theme::kGood, Align::Centre, true, TextRole::Status});
    // A guest's window shows it at the first connection.
    if (canvas.wide()) {
      canvas.paragraph(area.cut_bottom(44).inset(4, 0), fingerprint_text(game.status.fingerprint, 4),
                       {10, theme::kMuted});
    }
    canvas.paragraph(area.inset(4, 0), notes, {12, game.status.taken_port ? theme::kAccent : theme::kMuted});
    draw_footer(context, gui, foot);
    if (confirming_) confirm_stop(context, gui, game.guests);
  }

  static std::string advice() {
    return tr(
        "On the same Wi-Fi, scan the code with a phone, or paste the link into a browser or this game.");
  }

  static std::string notes_on(const HostingStatus& status) {
    if (status.addresses.empty()) return "";
    const std::uint16_t port = status.addresses.front().port;
    std::string notes =
        status.taken_port
            ? tr("Another program has port {}, so the link has changed to port {}.", *status.taken_port, port)
            : tr("If nobody gets in, allow TCP port {} in this computer's firewall.", port);
    if (status.addresses.size() > 1) notes += "\n" + tr("Also at {}", status.addresses[1].to_string());
    return notes;
  }

  void draw_footer(DrawContext& context, Gui& gui, Rect foot) {
    // Not where Start hosting was, or a double click would undo itself.
    if (button(gui, "stop", foot.column(0, 3, kGap), tr("Stop hosting"))) {
      context.queue([this](Context& next) {
        look_at_hosted_game(next);
        confirming_ = next.hosted_game && next.hosted_game->guests > 0;
        if (!confirming_) stop(next);
      });
    }
    back_button(context, gui, foot.column(1, 3, kGap));
    if (button(gui, "rooms", foot.column(2, 3, kGap), tr("Rooms"), {.primary = true})) {
      context.queue([](Context& next) {
        // The host may have been to another server meanwhile.
        if (!next.server.hosted())
          next.server.select(next.services.hosting->own_address(), next.usual_name(true));
        next.push(lobby_screen());
      });
    }
  }

  void confirm_stop(DrawContext& context, Gui& gui, int guests) {
    const int answer =
        ask(gui, tr("Stop hosting?"), guests_warning(guests), {tr("Keep hosting"), tr("Stop hosting")}, 0);
    if (answer == 0) context.queue([this](Context&) { confirming_ = false; });
    if (answer == 1) context.queue(stop);
  }

  static void stop(Context& context) {
    stop_hosting(context);
    context.go_to_title();
    context.toast(tr("Hosting has stopped"));
  }

  TextEdit name_{text::kMaxNameLength, TextKind::Name};
  std::string problem_;
  bool filled_ = false;
  bool running_ = false;
  bool confirming_ = false;
};

}  // namespace

ScreenPtr host_screen() {
  return std::make_unique<HostScreen>();
}

}  // namespace tenwide::ui
