#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/acts.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/past_game_row.hpp"
#include "client/ui/screens/profile_summary.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/wire/ruleset.hpp"

namespace tenwide::ui {
namespace {

/// A player's modes beside their games. Choosing a mode shows its chart, and only its games.
class ProfileScreen : public Screen {
 public:
  explicit ProfileScreen(std::string name) : name_(std::move(name)) {}

  [[nodiscard]] std::string_view name() const override { return "profile"; }
  [[nodiscard]] std::string_view phase() const override { return mode_ ? "mode" : ""; }
  [[nodiscard]] bool needs_server() const override { return true; }
  [[nodiscard]] std::optional<LaunchOptions> link(const DrawContext& /*context*/) const override {
    return name_.empty() ? std::nullopt : std::optional(LaunchOptions{.profile = name_});
  }

  void update(Context& context) override {
    // A screen that was opened from this one may have asked for another profile.
    if (std::exchange(covered_, false)) waiting_ = false;
    if (waiting_ && context.model().profile) {
      take_page(context.model());
      context.redraw_in(0);
    }
    if (!waiting_ && failure_.empty() && (!has_page_ || (near_end_ && games_.older() != 0))) ask(context);
  }

  void refused(const pb::Refusal& refusal) override {
    if (refusal.request() != pb::ClientMessage::kProfile) return;
    failure_ = explain(refusal.code(), refusal.text());
    waiting_ = false;
  }

  void draw(DrawContext& context, Gui& gui) override {
    Canvas& canvas = gui.canvas;
    fit_to_phone(canvas);
    Rect area = page(canvas, name_.empty() ? tr("Profile") : isolated(name_), canvas.wide() ? 780 : 460,
                     server_text(context));
    const Rect foot = footer(area);
    if (summaries_.empty()) {
      card(canvas, area);
      empty_state(canvas, area, why_no_games());
    } else if (canvas.wide()) {
      draw_modes(context, gui, area.cut_left(area.w * 0.46F, 2 * kGap));
      draw_games(context, gui, area);
    } else {
      choice(gui, "part", area.cut_top(canvas.finger_sized(28), kGap), {tr("Progress"), tr("Recent games")},
             part_);
      gui.label(tr("Profile"));
      part_ == 0 ? draw_modes(context, gui, area) : draw_games(context, gui, area);
    }
    draw_footer(context, gui, foot);
  }

 private:
  static constexpr int kGamesAtOnce = 30;

  void ask(Context& context) {
    pb::ProfileRequest request;
    request.set_name(name_);
    if (mode_) *request.mutable_mode_id() = summaries_[*mode_].mode_id();
    request.set_before(games_.older());
    request.set_limit(kGamesAtOnce);
    context.session().request_profile(request);
    waiting_ = true;
    near_end_ = false;
  }

  void take_page(const client::Model& model) {
    const pb::Profile& answer = *model.profile;
    name_ = answer.name();
    if (summaries_.empty()) {
      // In the server's order of modes.
      for (const rules::SharedRuleset& ruleset : model.modes.all()) {
        for (const pb::Profile::Summary& summary : answer.summaries()) {
          if (wire::from_wire(summary.mode_id()) == ruleset->id) summaries_.push_back(summary);
        }
      }
    }
    games_.mutable_games()->MergeFrom(answer.games());
    games_.set_older(answer.games().empty() ? 0 : answer.older());
    has_page_ = true;
    waiting_ = near_end_ = false;
  }

  Intent choosing(std::optional<std::size_t> mode) {
    return [this, mode](Context& /*context*/) {
      mode_ = mode;
      games_.Clear();
      game_list_ = {};
      failure_.clear();
      has_page_ = waiting_ = false;
    };
  }

  [[nodiscard]] std::string why_no_games() const {
    if (!failure_.empty()) return failure_;
    return has_page_ ? tr("No games yet. Each one that is played will be here, with its replay.")
                     : tr("Loading…");
  }

  void draw_modes(DrawContext& context, Gui& gui, Rect area) {
    if (mode_) return draw_summary_card(context, gui, area, summaries_[*mode_]);
    if (gui.canvas.wide()) caption(gui.canvas, area, tr("Personal bests"));
    const int count = static_cast<int>(summaries_.size());
    const float height = std::clamp(area.h / static_cast<float>(count) - ScrollList::kRowGap, 52.F, 68.F);
    for (const auto [index, line] : mode_list_.lay_out(gui, area, count, height)) {
      if (summary_row(context, gui, line, summaries_[index])) context.queue(choosing(index));
    }
  }

  void draw_games(DrawContext& context, Gui& gui, Rect area) {
    if (gui.canvas.wide() && !mode_) caption(gui.canvas, area, tr("Recent games"));
    if (games_.games().empty()) {
      card(gui.canvas, area);
      return empty_state(gui.canvas, area, why_no_games());
    }
    if (!failure_.empty())
      gui.canvas.text(area.cut_bottom(14, 2), failure_, {10, theme::kDanger, Align::Centre});
    const std::size_t queued = context.intents().size();
    for (const auto [index, line] : game_list_.lay_out(gui, area, games_.games_size(), 42)) {
      const pb::Profile::Game& game = games_.games(index);
      const bool is_best = std::ranges::any_of(
          summaries_, [&](const auto& summary) { return summary.best().game_id() == game.game_id(); });
      past_game_row(context, gui, line, game, is_best);
      if (index + 1 == games_.games_size() && games_.older() != 0 && !std::exchange(near_end_, true))
        context.redraw_in(0);
    }
    if (context.intents().size() > queued) covered_ = true;
  }

  void draw_footer(DrawContext& context, Gui& gui, Rect foot) {
    const auto shared = has_page_ || mode_ ? context.share_link({.profile = name_}) : std::nullopt;
    const bool reportable = (has_page_ || mode_) && can_report(context, name_);
    const float width = foot.w * (reportable ? 0.31F : 0.46F);
    const Rect copy = shared ? foot.cut_right(width, kGap) : Rect{};
    const Rect report = reportable ? foot.cut_right(width, kGap) : Rect{};
    if (!mode_) {
      back_button(context, gui, foot, {.preferred = true});
    } else if (button(gui, "back", foot, tr("All modes"), {.preferred = true}) ||
               gui.take(Gesture::Kind::Back)) {
      context.queue(choosing(std::nullopt));
    }
    if (reportable) report_button(context, gui, report, name_, "");
    if (shared && button(gui, "copy", copy, tr("Copy link")))
      copy_and_say(context, gui, *shared, tr("The link is on the clipboard."));
  }

  std::string name_;
  std::vector<pb::Profile::Summary> summaries_;
  std::optional<std::size_t> mode_;  // An index into the summaries.
  pb::Profile games_;                // The pages so far, as one.
  std::string failure_;
  bool has_page_ = false;
  bool waiting_ = false;
  bool near_end_ = false;
  bool covered_ = false;
  int part_ = 0;  // Which half a narrow window shows.
  ScrollList mode_list_;
  ScrollList game_list_;
};

}  // namespace

ScreenPtr profile_screen(std::string name) {
  return std::make_unique<ProfileScreen>(std::move(name));
}

}  // namespace tenwide::ui
