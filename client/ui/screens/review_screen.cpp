#include <algorithm>
#include <utility>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/replay_loader.hpp"
#include "client/ui/screens/result_view.hpp"
#include "client/ui/screens/review_view.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/seat_name.hpp"
#include "common/bot/aim.hpp"

namespace tenwide::ui {
namespace {

std::string aim_text(const rules::Ruleset& ruleset) {
  switch (bot::aim_of(ruleset)) {
    case bot::Aim::Survival: return tr("Judged for survival");
    case bot::Aim::Speed: return tr("Judged for the fewest pieces");
    case bot::Aim::Attack: break;
  }
  return ruleset.ranking == rules::Ranking::Rating ? tr("Judged for attack") : tr("Judged for score");
}

class ReviewScreen : public Screen {
 public:
  ReviewScreen(const pb::Replay& replay, int seat) { begin(replay, seat); }
  ReviewScreen(const std::string& game_id, std::string player)
      : loader_(game_id), own_name_(std::move(player)) {}

  [[nodiscard]] std::string_view name() const override { return done_at_ ? "review" : "reviewing"; }
  [[nodiscard]] bool needs_server() const override { return loader_ && loader_->downloading(); }

  void refused(const pb::Refusal& refusal) override {
    if (loader_) loader_->refused(refusal);
  }

  void update(Context& context) override {
    if (loader_) {
      load(context);
    } else if (!done_at_) {
      work(context);
    }
  }

  void draw(DrawContext& context, Gui& gui) override {
    fit_to_phone(gui.canvas);
    Rect area = page(gui.canvas, tr("Review"), gui.canvas.wide() ? 760 : 420, subject_);
    const Rect foot = footer(area);
    if (!done_at_) {
      draw_progress(gui.canvas, area);
      return back_button(context, gui, foot);
    }
    const coach::Review& review = reviewer_->review();
    const coach::Mistake* mistake = review.mistakes.empty() ? nullptr : &review.mistakes[chosen_];
    if (review.pieces.empty()) {
      empty_state(gui.canvas, area, tr("No piece was placed in this game."));
    } else {
      draw_findings(context, gui, area, mistake);
    }
    back_button(context, gui, mistake != nullptr ? foot.column(0, 2, kGap) : foot);
    if (mistake != nullptr &&
        button(gui, "retry", foot.column(1, 2, kGap), tr("Retry this position"), {.primary = true})) {
      context.queue(opening(practice_screen_from, mistake->before, std::optional(mistake->better)));
    }
  }

 private:
  static constexpr Millis kCountTime = 500;

  void load(Context& context) {
    if (own_name_.empty() && loader_->downloading() && context.model().welcome)
      own_name_ = context.model().welcome->name();
    if (const auto playback = loader_->poll(context)) {
      begin(playback->replay(), replay::seat_of(playback->replay(), own_name_));
      loader_.reset();
    } else if (!loader_->problem().empty()) {
      context.notify(tr("Cannot review the game"), loader_->problem());
      context.pop();
    }
  }

  void begin(const pb::Replay& replay, int seat) {
    const pb::Standing& standing = replay.seats(seat).standing();
    reviewer_.emplace(replay, seat);
    pieces_ = standing.pieces();
    ruleset_ = *replay::ruleset_of(replay);
    subject_ = isolated(seat_name(standing)) + "  ·  " + ui::title_of(*ruleset_);
  }

  /// A browser has no thread to spare, so a slice of the work is done in each frame.
  void work(Context& context) {
    constexpr Millis kSlice = 8;
    constexpr int kMostSteps = 64;
    const Millis until = context.services.system.now() + kSlice;
    for (int step = 0; step < kMostSteps && !done_at_ && context.services.system.now() < until; ++step) {
      if (!reviewer_->step()) done_at_ = context.now;
    }
    if (done_at_) focus = {};
    context.redraw_in(0);
  }

  void draw_progress(Canvas& canvas, Rect area) const {
    if (!reviewer_) return empty_state(canvas, area, tr("Loading…"));
    const std::size_t judged = reviewer_->review().pieces.size();
    Rect middle = area.centred(std::min(area.w, 420.F), 150);
    draw_review_chart(canvas, middle.cut_top(96, 14), reviewer_->review(), pieces_, nullptr);
    Rect bar = middle.cut_top(8, 8);
    canvas.rounded(bar, 4, theme::kRaised);
    const float share = static_cast<float>(judged) / static_cast<float>(std::max<std::size_t>(pieces_, 1));
    canvas.rounded(bar.cut_left(std::max(8.F, bar.w * share)), 4, theme::kAccent);
    canvas.text(middle, tr("Reviewing piece {} of {}", judged, pieces_), {13, theme::kMuted, Align::Centre});
  }

  void draw_findings(DrawContext& context, Gui& gui, Rect area, const coach::Mistake* mistake) {
    Canvas& canvas = gui.canvas;
    const coach::Review& review = reviewer_->review();
    const bool beside = canvas.wide() && mistake != nullptr;
    Rect side = beside ? area.cut_left(area.w * 0.45F, 16) : area.cut_top(mistake != nullptr ? 126 : 150, 4);
    const float for_mistakes = beside ? 190 : 52;
    Rect summary = side.cut_top(std::clamp(side.h - for_mistakes, 72.F, 130.F), 2);
    const float share = eased_progress(context, *done_at_, kCountTime);
    draw_accuracy(canvas, summary.cut_left(92, 6), *review.accuracy(), share);
    draw_review_chart(canvas, summary, review, pieces_, mistake);
    canvas.text(side.cut_top(16, 4),
                tr_plural("{} piece", "{} pieces", pieces_) + "  ·  " + aim_text(*ruleset_),
                {10, theme::kMuted, Align::Centre});
    if (mistake == nullptr) return empty_state(canvas, area, tr("No mistakes were found. Well played!"));

    if (beside) {
      draw_list(context, gui, side);
    } else {
      draw_tabs(context, gui, side);
    }
    const std::string reason = reason_text(*mistake);
    const float words = canvas.height_of(reason, area.w, 14);
    canvas.paragraph(area.cut_top(std::max(words, 40.F), 0).centred(area.w, words), reason,
                     {14, theme::kText, Align::Centre, true});
    draw_mistake(canvas, area, *mistake, context.settings().patterns);
  }

  void choose(DrawContext& context, std::size_t index) {
    context.queue([this, index](Context&) { chosen_ = index; });
  }

  void draw_list(DrawContext& context, Gui& gui, Rect area) {
    const std::vector<coach::Mistake>& mistakes = reviewer_->review().mistakes;
    const float height = std::clamp(area.h / coach::kMostMistakes - ScrollList::kRowGap, 26.F, 44.F);
    for (const auto [index, rect] : list_.lay_out(gui, area, static_cast<int>(mistakes.size()), height)) {
      const auto number = static_cast<std::size_t>(index);
      const coach::Mistake& mistake = mistakes[number];
      if (row(gui, "mistake", rect, number == chosen_)) choose(context, number);
      Rect line = rect.inset(10, 0);
      gui.canvas.text(line.cut_left(58, 4), tr("Piece {}", mistake.piece),
                      {12, theme::kText, Align::Left, true});
      gui.canvas.text(line.cut_right(48, 4), tr("Loss {}", fmt::format("{:.1f}", mistake.loss)),
                      {11, loss_colour(mistake.loss), Align::Right, true});
      const std::string reason = reason_text(mistake);
      const float words = gui.canvas.height_of(reason, line.w, 10);
      if (words <= line.h) {
        gui.canvas.paragraph(line.centred(line.w, words), reason, {10, theme::kMuted});
      } else {
        gui.canvas.text(line, reason, {10, theme::kMuted});
      }
    }
  }

  void draw_tabs(DrawContext& context, Gui& gui, Rect rect) {
    std::vector<std::string> labels;
    for (const coach::Mistake& mistake : reviewer_->review().mistakes)
      labels.push_back(tr("Piece {}", mistake.piece));
    int index = static_cast<int>(chosen_);
    if (choice(gui, "mistakes", rect, labels, index)) choose(context, static_cast<std::size_t>(index));
    gui.label(tr("The worst placements"));
  }

  std::optional<ReplayLoader> loader_;
  std::string own_name_;
  std::optional<coach::Reviewer> reviewer_;
  std::size_t pieces_ = 0;
  rules::SharedRuleset ruleset_;
  std::string subject_;
  std::optional<Millis> done_at_;
  std::size_t chosen_ = 0;
  ScrollList list_;
};

}  // namespace

ScreenPtr review_screen(const pb::Replay& replay, int seat) {
  return std::make_unique<ReviewScreen>(replay, seat);
}

ScreenPtr review_screen_of_game(const std::string& game_id) {
  return review_screen_of_player(game_id, "");
}

ScreenPtr review_screen_of_player(const std::string& game_id, const std::string& player) {
  return std::make_unique<ReviewScreen>(game_id, player);
}

}  // namespace tenwide::ui
