#include "client/ui/screens/ask_name_screen.hpp"

#include <algorithm>

#include "client/ui/paint/logo.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/code_screens.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

class AskNameScreen : public Screen {
 public:
  AskNameScreen(Context& context, NameQuestion question) : question_(std::move(question)) {
    const std::optional<text::Name>& current = context.server.name();
    name_.set(current ? current->shown : context.settings().name);
    if (!take_refusal(context)) name_before_ = current;
    if (!code()) return;
    if (question_.link->name) name_.set(question_.link->name->shown);
    if (question_.refusal.empty() && is_numbered_name(name_.text())) name_.set("");
    refuse(context, question_.refusal);
  }

  [[nodiscard]] std::string_view name() const override { return "ask_name"; }
  [[nodiscard]] bool needs_server() const override { return checking_; }
  [[nodiscard]] std::optional<LaunchOptions> link(const DrawContext& /*context*/) const override {
    return question_.link;
  }

  void update(Context& context) override {
    if (!checking_ || take_refusal(context)) return;
    const client::Model& model = context.model();
    if (model.link.state != client::LinkState::Online) return;
    checking_ = false;
    context.keep_name();
    context.pop();
    if (question_.then) question_.then(context);
  }

  void leave(Context& context) override {
    if (checking_) context.server.select(context.server.address(), name_before_);
  }

  void draw(DrawContext& context, Gui& gui) override {
    Canvas& canvas = gui.canvas;
    constexpr float kHeight = 304;
    fit_to_phone(canvas);
    draw_backdrop(canvas);
    Rect area = canvas.area().centred(288, canvas.area().h);
    // Above the middle, clear of a phone's keyboard.
    area.cut_top(std::max(area.h - kHeight - (code() ? 40.F : 0.F), 0.F) / (canvas.touch() ? 4 : 2.5F));
    draw_logo(canvas, area.cut_top(56, 8));
    if (code()) {
      const std::string& server = question_.server_name;
      const std::string words =
          server.empty() ? tr("You are invited!") : tr("You are invited to {}!", isolated(server));
      canvas.paragraph(area.cut_top(canvas.height_of(words, area.w, 15) + 2), words,
                       {15, theme::kAccent, Align::Centre});
    }
    canvas.text(area.cut_top(22, 10), invitation(), {14, theme::kText, Align::Centre});

    caption(canvas, area, tr("Your name"));
    bool go = text_field(gui, "name", area.cut_top(40, 6), name_, "", true);
    const bool refused = !reason_.empty() && name_.text() == refused_text_;
    canvas.paragraph(area.cut_top(34, 4),
                     refused ? reason_ : tr("The first to use a name on a server keeps it."),
                     {.size = 12,
                      .colour = refused ? theme::kDanger : theme::kMuted,
                      .role = refused ? TextRole::Status : TextRole::Plain});
    std::string action = question_.then ? tr("Play") : tr("OK");
    if (code()) action = tr("Join");
    go |= button(gui, "go", area.cut_top(48, 12), checking_ ? tr("Connecting…") : action,
                 {.primary = true, .size = 20});
    if (go) context.queue([this](Context& next) { submit(next); });

    const Rect foot = area.cut_top(40);
    if (button(gui, "back", code() ? foot : foot.column(0, 2, kGap),
               question_.then && !code() ? tr("Look around first") : tr("Back")) ||
        gui.take(Gesture::Kind::Back)) {
      context.queue(&Context::pop);
    }
    if (!code() && button(gui, "use_code", foot.column(1, 2, kGap), tr("Use a code")))
      context.queue(opening(use_code_screen, question_.then));
  }

 private:
  [[nodiscard]] std::optional<text::Code> code() const {
    return question_.link ? question_.link->code : std::nullopt;
  }

  [[nodiscard]] std::string invitation() const {
    if (question_.link && !question_.link->room.empty())
      return tr("Choose a name to join {}.", isolated(question_.link->room));
    return question_.then ? tr("Choose a name to play.") : tr("Choose a name.");
  }

  void submit(Context& context) {
    const auto name = text::parse_name(name_.text());
    if (checking_ && name == context.server.name()) return;
    if (!name) return refuse(context, explain(pb::Refusal::BAD_NAME, ""));
    reason_.clear();
    checking_ = true;
    context.server.select(context.server.address(), name, code());
  }

  /// Returns whether the server had refused the name.
  bool take_refusal(Context& context) {
    const client::LinkStatus& link = DrawContext(context).model().link;
    const auto why = checking_ && link.failure ? link.failure->code : pb::Refusal::UNKNOWN;
    // The invitation may have been spent meanwhile.
    if (!name_refused(link) && why != pb::Refusal::BANNED && why != pb::Refusal::BAD_CODE) return false;
    if (checking_) name_.set(context.server.name()->shown);
    refuse(context, explain(link.failure->code, ""));
    checking_ = false;
    context.server.select(context.server.address(), name_before_);
    return true;
  }

  void refuse(Context& context, std::string reason) {
    reason_ = std::move(reason);
    refused_text_ = name_.text();
    focus = {"name"};
    context.redraw_in(0);
  }

  NameQuestion question_;
  std::optional<text::Name> name_before_;  // It is used again unless another is accepted.
  TextEdit name_{text::kMaxNameLength, TextKind::Name};
  bool checking_ = false;  // The server has been given the name, and has not answered.
  std::string reason_;
  std::string refused_text_;
};

}  // namespace

void ask_for_name(Context& context, NameQuestion question) {
  context.push(std::make_unique<AskNameScreen>(context, std::move(question)));
}

bool name_refused(const client::LinkStatus& link) {
  if (link.state != client::LinkState::Failed || !link.failure) return false;
  switch (link.failure->code) {
    case pb::Refusal::BAD_NAME:
    case pb::Refusal::BAD_SECRET:
    case pb::Refusal::NAME_TAKEN:
    case pb::Refusal::NAME_RELEASED:
    case pb::Refusal::TOO_MANY_NAMES: return true;
    default: return false;
  }
}

}  // namespace tenwide::ui
