#include <variant>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/code_screens.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/page.hpp"

namespace tenwide::ui {
namespace {

/// Tries the code over links of its own, so that a wrong one leaves the player's session as it was.
class UseCodeScreen : public Screen {
 public:
  UseCodeScreen(const std::optional<text::Code>& given, std::optional<text::Name> chosen, Intent then)
      : given_(given.has_value()), chosen_(std::move(chosen)), then_(std::move(then)) {
    if (given) typed_.set(given->text);
  }

  [[nodiscard]] std::string_view name() const override { return "use_code"; }

  void update(Context& context) override {
    if (!std::exchange(opened_, true) && given_) submit(context);
    auto* const trying = std::get_if<Trying>(&state_);
    if (trying == nullptr) return;
    trying->session->update(context.now);
    context.redraw_in(100);
    const client::Model& model = trying->session->model();
    if (!model.welcome && !model.link.failure) return;
    if (model.link.first_certificate) context.server.note_first_certificate(*model.link.first_certificate);
    context.redraw_in(0);
    if (!model.welcome)
      return show_error(context.in_browser() ? explain_in_browser(*model.link.failure)
                                             : explain(*model.link.failure));
    const bool used = !model.welcome->name().empty();
    const auto owner = text::parse_name(used ? model.welcome->name() : model.welcome->code_owner());
    if (!owner) return show_error(explain(client::Failure{client::Failure::Cause::BadMessage}));
    if (used) return finish(context, *owner);
    if (changes_name(context, *owner)) {
      state_ = Asking{*owner};
    } else {
      connect(context, owner);
    }
  }

  void draw(DrawContext& context, Gui& gui) override {
    gui.set_inert(!std::holds_alternative<Typing>(state_));
    draw_form(context, gui);
    if (const auto* asking = std::get_if<Asking>(&state_)) {
      draw_question(context, gui, asking->owner);
    } else if (std::holds_alternative<Trying>(state_) &&
               ask(gui, tr("Checking the code…"), server_text(context), {tr("Cancel")}) == 0) {
      context.queue([this](Context&) { state_ = Typing{}; });
    }
  }

  void leave(Context& /*context*/) override { state_ = Typing{}; }

 private:
  struct Typing {
    std::string error;
    std::string about;  ///< The error goes once the text is no longer this.
  };
  struct Trying {
    std::unique_ptr<client::Session> session;
  };
  struct Asking {
    text::Name owner;
  };

  void draw_form(DrawContext& context, Gui& gui) {
    Canvas& canvas = gui.canvas;
    fit_to_phone(canvas);
    Rect area = page(canvas, tr("Use a code"), 400, server_text(context));
    const Rect foot = footer(area);
    caption(canvas, area, tr("Pairing or recovery code"));
    bool go =
        text_field(gui, "code", area.cut_top(canvas.finger_sized(34), kGap), typed_, "XXXXX-XXXXX", true);
    const auto* typing = std::get_if<Typing>(&state_);
    if (typing != nullptr && !typing->error.empty() && typing->about == typed_.text()) {
      const float height = canvas.height_of(typing->error, area.w - 8, 12) + 2;
      canvas.paragraph(area.cut_top(height, kGap).inset(4, 0), typing->error,
                       {.size = 12, .colour = theme::kDanger, .role = TextRole::Status});
    }
    canvas.paragraph(area.inset(4, 0),
                     tr("A device that has your name gives a code in Settings, under Player. A recovery code "
                        "that you kept works too."),
                     {11, theme::kMuted});
    back_button(context, gui, foot.column(0, 2, kGap));
    go |= button(gui, "go", foot.column(1, 2, kGap), tr("Use it"), {.primary = true});
    if (go) context.queue([this](Context& next) { submit(next); });
  }

  void draw_question(DrawContext& context, Gui& gui, const text::Name& owner) {
    std::string message = tr("This code lets this device play as {}.", isolated(owner.shown));
    if (const std::string& present = context.settings().name; !present.empty())
      message += "\n" + tr("You can change back to {} in Settings.", isolated(present));
    const int answer =
        ask(gui, tr("Use this name?"), message, {tr("Play as {}", isolated(owner.shown)), tr("Cancel")});
    if (answer == 0) context.queue([this, owner](Context& next) { connect(next, owner); });
    if (answer != 1) return;
    context.queue([this](Context& next) {
      next.pop();
      if (given_ && then_) then_(next);
    });
  }

  static bool changes_name(const Context& context, const text::Name& owner) {
    const auto present =
        context.server.name() ? context.server.name() : text::parse_name(context.settings().name);
    return !present || present->key != owner.key;
  }

  void show_error(std::string error) {
    state_ = Typing{std::move(error), typed_.text()};
    focus = {"code"};
  }

  void submit(Context& context) {
    const auto code = text::parse_code(typed_.text());
    if (!code) return show_error(tr("A pairing code has 10 letters and digits, and a recovery code has 25."));
    // If the answer was lost, the code is spent and no longer says whose it is, but still works for this
    // device.
    const bool again = code == code_ && accepted_name_;
    code_ = code;
    connect(context, again ? accepted_name_ : chosen_);
  }

  /// With no name, it only asks whose the code is.
  void connect(Context& context, std::optional<text::Name> name) {
    state_ = Typing{};
    accepted_name_ = name;
    if (!context.server.address()) return show_error(tr("A code works only on the server that made it."));
    auto transport = context.services.remote_servers.make_transport(
        *context.server.address(), context.settings().require_trusted_certificate);
    if (const auto* error = std::get_if<ServiceError>(&transport)) return show_error(error->text);
    state_ = Trying{std::make_unique<client::Session>(
        client::SessionOptions{.name = std::move(name), .code = code_, .reconnect_for = 0},
        std::get<0>(std::move(transport)), context.now)};
  }

  void finish(Context& context, const text::Name& name) {
    if (!chosen_ && changes_name(context, name)) {
      context.settings().name = name.shown;
      context.save_settings();
    }
    context.toast(tr("This device can now play as {}.", isolated(name.shown)));
    client::Session* const refused = context.server.session();
    if (refused != nullptr && refused->model().link.state == client::LinkState::Failed &&
        context.server.name() && context.server.name()->key == name.key) {
      // Whatever was waiting for the name goes on.
      context.pop();
      return refused->retry();
    }
    context.disconnect_to_title(name);
    // Leaving Settings may have asked for a reconnection, which must not undo this one later.
    context.reconnect_if_asked();
    context.server.select(context.server.address(), name);
    if (then_) then_(context);
  }

  bool given_;
  std::optional<text::Name> chosen_;
  Intent then_;
  TextEdit typed_{300, TextKind::Code};  // A whole link may be pasted.
  std::optional<text::Code> code_;
  std::optional<text::Name> accepted_name_;  // For `code_`.
  std::variant<Typing, Trying, Asking> state_;
  bool opened_ = false;
};

}  // namespace

ScreenPtr use_code_screen(Intent then) {
  return std::make_unique<UseCodeScreen>(std::nullopt, std::nullopt, std::move(then));
}

ScreenPtr given_code_screen(const text::Code& code, const std::optional<text::Name>& chosen, Intent then) {
  return std::make_unique<UseCodeScreen>(code, chosen, std::move(then));
}

}  // namespace tenwide::ui
