#include <algorithm>
#include <optional>
#include <utility>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/acts.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/replay_view.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

/// A reported or a flagged game, with its replay beside what is said of it and what can be done.
class CaseScreen : public Screen {
 public:
  explicit CaseScreen(ListRow row) : row_(std::move(row)), loader_(row_.game_id()) {}

  [[nodiscard]] std::string_view name() const override { return "case"; }
  [[nodiscard]] bool needs_server() const override { return true; }

  bool take(Context& /*context*/, const InputEvent& event) override { return view_ && view_->take(event); }
  void refused(const pb::Refusal& refusal) override { loader_.refused(refusal); }

  void acted(Context& context, Act act) override {
    const bool closes_case = act == pb::Moderate::APPROVE || act == pb::Moderate::REMOVE_GAME ||
                             act == pb::Moderate::DISMISS || act == pb::Moderate::BAN;
    if (closes_case) context.pop();
  }

  void update(Context& context) override {
    if (!context.model().rights.moderator()) return context.pop();
    if (auto playback = loader_.poll(context)) {
      view_.emplace(std::move(playback), context.now, row_.name(), loader_);
      focus = {};
    }
    if (view_) view_->update(context);
  }

  void draw(DrawContext& context, Gui& gui) override {
    Canvas& canvas = gui.canvas;
    Rect area = canvas.area();
    ListRow about = row_;
    // A report of a whole game is about whoever is being followed.
    if (about.name().empty() && view_) about.set_name(view_->followed_name());
    const std::vector<Act> acts = acts_for(pb::Moderate::LIST_CASES, about);
    const std::string details = details_of(pb::Moderate::LIST_CASES, row_, canvas.wide() ? "\n" : "  ·  ");
    const float size = canvas.wide() ? 12 : 10;
    const float width = canvas.wide() ? std::min(area.w * 0.38F, 300.F) : area.w;
    const float words = std::min(canvas.height_of(details, width - 32, size), area.h * 0.45F) + 6;
    const float height = 24 + words + height_of_act_buttons(canvas, acts.size()) + 18;
    Rect panel = (canvas.wide() ? area.cut_right(width) : area.cut_bottom(height)).centred(width, height);
    panel = panel.inset(8, 4);

    gui.set_inert(view_ && view_->has_dialog());
    card(canvas, panel);
    panel = panel.inset(8, 6);
    Rect head = panel.cut_top(22, 2);
    const std::string kind = row_.id() == 0 ? tr("Flagged game") : tr("Reported game");
    head.cut_right(canvas.text(head, kind, {11, theme::kAccent, Align::Right}), kGap);
    canvas.text(head, subject_of(about), {.size = 16, .bold = true, .role = TextRole::Heading});
    canvas.paragraph(panel.cut_top(words), details, {size, theme::kMuted.mixed(theme::kText, 0.5F)});
    draw_act_buttons(context, gui, panel, acts, about);

    if (view_) return view_->draw(context, gui, area);
    area = area.inset(8, 4);
    back_button(context, gui, area.cut_bottom(kButtonHeight).cut_left(120), {.preferred = true});
    const std::string problem =
        loader_.missing() ? tr("There is no replay. The game may still be under way.") : loader_.problem();
    empty_state(canvas, area, problem.empty() ? tr("Loading…") : problem);
  }

 private:
  ListRow row_;
  ReplayLoader loader_;
  std::optional<ReplayView> view_;
};

}  // namespace

ScreenPtr case_screen(const pb::Moderated::Row& row) {
  return std::make_unique<CaseScreen>(row);
}

}  // namespace tenwide::ui
