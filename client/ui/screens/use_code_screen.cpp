#include <variant>

#include "client/ui/paint/logo.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/ask_name_screen.hpp"
#include "client/ui/screens/code_screens.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/last_server.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

/// Tries the code over links of its own, so that a wrong one leaves the player's session as it was.
class UseCodeScreen : public Screen {
 public:
  UseCodeScreen(std::optional<LaunchOptions> link, bool stranger, Intent then)
      : link_(std::move(link)), stranger_(stranger), then_(std::move(then)) {
    if (!link_ || !link_->code) return;
    given_ = std::exchange(link_->code, std::nullopt);
    typed_.set(given_->text);
    // A link's name is not the player's own choice.
    if (!link_->from_link) chosen_ = link_->name;
  }

  [[nodiscard]] std::string_view name() const override { return "use_code"; }
  [[nodiscard]] std::string_view phase() const override { return stranger_ ? "private" : ""; }
  [[nodiscard]] std::optional<LaunchOptions> link(const DrawContext& /*context*/) const override {
    return link_;
  }

  void update(Context& context) override {
    if (!std::exchange(opened_, true)) {
      if (given_) submit(context);
      // Only the name may have been wrong, while this device has another here.
      if (stranger_ && link_->name) connect(context, std::nullopt, std::nullopt);
    }
    auto* const trying = std::get_if<Trying>(&state_);
    if (trying == nullptr) return;
    trying->session->update(context.now);
    context.redraw_in(100);
    const client::Model& model = trying->session->model();
    if (!model.welcome && !model.link.failure) return;
    if (model.link.first_certificate) context.server.note_first_certificate(*model.link.first_certificate);
    context.redraw_in(0);
    const Trying tried = std::move(*trying);
    state_ = Typing{};
    if (!tried.with_code) return take_stored_name(context, model);
    if (!model.welcome) return take_failure(context, *model.link.failure);
    take_welcome(context, *model.welcome);
  }

  void draw(DrawContext& context, Gui& gui) override {
    const bool checking = std::holds_alternative<Trying>(state_) && code_;
    const auto* asking = std::get_if<Asking>(&state_);
    gui.set_inert(checking || asking != nullptr);
    draw_form(context, gui);
    if (asking != nullptr) {
      draw_question(context, gui, asking->owner);
    } else if (checking && ask(gui, tr("Checking the code…"), server_text(context), {tr("Cancel")}) == 0) {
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
    bool with_code = false;
  };
  struct Asking {
    text::Name owner;
  };

  void draw_form(DrawContext& context, Gui& gui) {
    Canvas& canvas = gui.canvas;
    fit_to_phone(canvas);
    Rect area = page(canvas, stranger_ ? tr("Private server") : tr("Use a code"), 400, server_text(context));
    const Rect foot = footer(area);
    if (stranger_) {
      if (area.h > 340) draw_logo(canvas, area.cut_top(84, kGap).centred(250, 48));
      cut_paragraph(
          canvas, area,
          tr("Only people who were invited can play or watch here. Ask whoever runs this server for "
             "an invitation."));
    }
    caption(canvas, area, tr("Invitation, pairing or recovery code"));
    bool go = text_field(gui, "code", area.cut_top(canvas.finger_sized(34), kGap), typed_,
                         tr("XXXXX-XXXXX, or a link"), true);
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
    const bool offline = stranger_ && !context.in_browser();
    if (button(gui, "back", foot.column(0, 2, kGap), offline ? tr("Play offline") : tr("Back")) ||
        gui.take(Gesture::Kind::Back)) {
      context.queue(offline ? Intent(choose_offline) : &Context::pop);
    }
    go |= button(gui, "go", foot.column(1, 2, kGap), tr("Use it"), {.primary = true});
    if (go) context.queue([this](Context& next) { submit(next); });
  }

  void draw_question(DrawContext& context, Gui& gui, const text::Name& owner) {
    const std::string name = isolated(owner.shown);
    std::string message = code_ ? tr("This code lets this device play as {}.", name)
                                : tr("A new name here needs an invitation, but this device has {}.", name);
    if (const std::string& present = context.settings().name; code_ && !present.empty())
      message += "\n" + tr("You can change back to {} in Settings.", isolated(present));
    const int answer = ask(gui, tr("Use this name?"), message, {tr("Play as {}", name), tr("Cancel")});
    if (answer == 0) {
      context.queue(
          [this, owner](Context& next) { code_ ? connect(next, owner, code_) : go_on(next, owner); });
    }
    if (answer != 1) return;
    context.queue([this](Context& next) {
      state_ = Typing{};
      if (stranger_) return;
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
    if (!code) return show_error(tr("A code has 10 letters and digits, or 25 if it is a recovery code."));
    // If the answer was lost, the code is spent and no longer says whose it is, but still works for this
    // device.
    if (code != code_ || !accepted_name_) accepted_name_ = chosen_;
    code_ = code;
    connect(context, accepted_name_, code_);
  }

  /// With no name, it only asks what the code is. With neither, a private server says which of the names that
  /// this device keeps is good.
  void connect(Context& context, const std::optional<text::Name>& name,
               const std::optional<text::Code>& code) {
    state_ = Typing{};
    accepted_name_ = name;
    if (!context.server.address()) return show_error(tr("A code works only on the server that made it."));
    auto transport = context.services.remote_servers.make_transport(
        *context.server.address(), context.settings().require_trusted_certificate);
    if (const auto* error = std::get_if<ServiceError>(&transport)) return show_error(error->text);
    state_ = Trying{std::make_unique<client::Session>(
                        client::SessionOptions{.name = name, .code = code, .reconnect_for = 0},
                        std::get<0>(std::move(transport)), context.now),
                    code.has_value()};
  }

  void take_failure(Context& context, const client::Failure& failure) {
    // Only with an invitation is the name at fault, and not the code.
    if (failure.code == pb::Refusal::NAME_TAKEN) return ask_name(context, explain(failure));
    invited_ = false;
    // People come back by the link that they first came by.
    if (failure.code == pb::Refusal::BAD_CODE && code_ == given_ && !chosen_)
      return connect(context, std::nullopt, std::nullopt);
    show_error(context.in_browser() ? explain_in_browser(failure) : explain(failure));
  }

  void take_welcome(Context& context, const pb::Welcome& welcome) {
    invited_ = welcome.invited();
    if (invited_) {
      server_name_ = welcome.server_name();
      const auto usual = text::parse_name(context.settings().name);
      // Whoever types an invitation wants a new name, unlike one who follows a link.
      if (code_ != given_ || (!usual && !welcome.is_private())) return ask_name(context, "");
      return welcome.is_private() ? connect(context, std::nullopt, std::nullopt)
                                  : connect(context, usual, code_);
    }
    const bool used = !welcome.name().empty();
    const auto owner = text::parse_name(used ? welcome.name() : welcome.code_owner());
    if (!owner) return show_error(explain(client::Failure{client::Failure::Cause::BadMessage}));
    if (used) return finish(context, *owner);
    if (changes_name(context, *owner)) {
      state_ = Asking{*owner};
    } else {
      connect(context, owner, code_);
    }
  }

  void take_stored_name(Context& context, const client::Model& model) {
    const auto stored = model.welcome ? text::parse_name(model.welcome->name()) : std::nullopt;
    stranger_ |= model.link.failure && model.link.failure->code == pb::Refusal::INVITATION_REQUIRED;
    const std::string spent = explain(pb::Refusal::BAD_CODE, "");
    if (!code_) {
      if (stored) state_ = Asking{*stored};
    } else if (stored) {
      if (!invited_ && !model.welcome->is_private()) context.toast(spent);
      go_on(context, *stored);
    } else if (model.link.failure && model.link.failure->code == pb::Refusal::BANNED) {
      show_error(explain(*model.link.failure));
    } else {
      invited_ ? ask_name(context, "") : show_error(spent);
    }
  }

  void ask_name(Context& context, std::string refusal) {
    // The address has the code until it is spent, so that a reload does not lose it.
    LaunchOptions link = link_.value_or(LaunchOptions{});
    link.code = code_;
    if (accepted_name_) link.name = std::exchange(accepted_name_, std::nullopt);
    const Intent joined = [this](Context& next) {
      if (next.in_browser() && link_ && !link_->has_destination())
        then_ = [](Context& named) { start_solo(named, {}); };
      go_on(next, text::Name(*next.server.name()));
    };
    ask_for_name(context, {joined, std::move(link), server_name_, std::move(refusal)});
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
    go_on(context, name);
  }

  void go_on(Context& context, const text::Name& name) {
    context.disconnect_to_title(name);
    // Leaving Settings may have asked for a reconnection, which must not undo this one later.
    context.reconnect_if_asked();
    context.server.select(context.server.address(), name);
    if (then_) then_(context);
  }

  std::optional<LaunchOptions> link_;  // Without its code.
  bool stranger_;
  Intent then_;
  std::optional<text::Code> given_;
  std::optional<text::Name> chosen_;
  TextEdit typed_{300, TextKind::Code};  // A whole link may be pasted.
  std::optional<text::Code> code_;
  std::optional<text::Name> accepted_name_;  // For `code_`.
  bool invited_ = false;                     // By `code_`.
  std::string server_name_;
  std::variant<Typing, Trying, Asking> state_;
  bool opened_ = false;
};

}  // namespace

ScreenPtr use_code_screen(Intent then) {
  return std::make_unique<UseCodeScreen>(std::nullopt, false, std::move(then));
}

ScreenPtr linked_code_screen(const LaunchOptions& link, Intent then) {
  return std::make_unique<UseCodeScreen>(link, !link.code, std::move(then));
}

}  // namespace tenwide::ui
