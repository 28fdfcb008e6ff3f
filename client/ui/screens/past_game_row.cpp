#include "client/ui/screens/past_game_row.hpp"

#include <string>

#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/profile_summary.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

std::string past_game_title(const rules::Ruleset& ruleset, const pb::Profile::Game& game) {
  const std::string mode = title_of(ruleset);
  if (game.seats() > 2) return mode + " · " + tr("{} players", game.seats());
  return game.opponent().empty() ? mode : mode + " · " + isolated(game.opponent());
}

void draw_past_result(Canvas& canvas, Rect rect, const rules::Ruleset& ruleset, const pb::Profile::Game& game,
                      bool is_best) {
  const pb::Standing& own = game.standing();
  TextStyle style{14, is_best ? theme::kAccent : theme::kText, Align::Right, true};
  std::string words;
  if (game.outcome() == pb::Profile::OUTCOME_WON) {
    words = tr("Won");
    style.colour = theme::kGood;
  } else if (game.outcome() == pb::Profile::OUTCOME_LOST) {
    words = game.seats() > 2 ? fmt::format("#{}", own.place()) : tr("Lost");
    style.colour = theme::kDanger;
  } else if (game.outcome() == pb::Profile::OUTCOME_DRAWN) {
    words = tr("Draw");
  } else if (ruleset.ranking != rules::Ranking::ShortestTime) {
    words = grouped(static_cast<std::int64_t>(own.score()));
  } else if (own.ending() == pb::ENDING_GOAL) {
    words = ranked_value_text(ruleset, own.time_ms());
  } else {
    words = tr("Unfinished");
    style = {11, theme::kMuted, Align::Right};
  }
  if (game.has_rating_change()) words += fmt::format(" {:+}", game.rating_change());
  canvas.text(rect, words, style);
}

/// The labels come first, since they matter more than the figures that they may crowd out.
void draw_past_details(const DrawContext& context, Canvas& canvas, Rect rect, const pb::Profile::Game& game,
                       bool is_best) {
  rect.cut_left(canvas.text(rect, context.date_text(game.finished_at_ms()), {10, theme::kMuted}), kGap);
  const auto label = [&](bool applies, const std::string& words, Colour colour) {
    if (applies && canvas.width_of(words, 10) + 8 <= rect.w)
      rect.cut_left(badge(canvas, rect, words, colour), 4);
  };
  label(game.replay_gone(), tr("Replay gone"), theme::kMuted);
  label(is_best, tr("Best"), theme::kAccent);
  label(game.flagged(), tr("Flagged"), theme::kDanger);
  label(game.practice(), tr("Practice"), theme::kMuted);
  label(game.unlisted(), tr("Private"), theme::kMuted);
  label(game.opponent_bot(), tr("Bot"), theme::kBot);
  const std::string figures = tr_plural("{} line", "{} lines", game.standing().lines()) + " · " +
                              clock_text(game.standing().time_ms());
  if (canvas.width_of(figures, 10) <= rect.w) canvas.text(rect, figures, {10, theme::kMuted, Align::Right});
}

}  // namespace

void past_game_row(DrawContext& context, Gui& gui, Rect rect, const pb::Profile::Game& game, bool is_best) {
  Canvas& canvas = gui.canvas;
  const rules::SharedRuleset ruleset = context.model().modes.ruleset_of(game.mode_id());
  const Rect review = rect.cut_right(game.replay_gone() ? 0 : 56, game.replay_gone() ? 0 : 4);
  if (game.replay_gone()) {
    canvas.rounded(rect, kRadius, theme::kPanel);
  } else if (row(gui, "game", rect)) {
    context.queue(opening(replay_screen_of_game, game.game_id()));
  }
  Rect lower = rect.inset(10, 0).centred(rect.w, 35);
  Rect upper = lower.cut_top(19);
  const Rect result = upper.cut_right(78, 4);
  canvas.text(upper, past_game_title(*ruleset, game), {.size = 13});
  draw_past_result(canvas, result, *ruleset, game, is_best);
  draw_past_details(context, canvas, lower, game, is_best);
  if (!game.replay_gone() && button(gui, "review", review, tr("Review"), {.size = 11}))
    context.queue(opening(review_screen_of_player, game.game_id(), game.standing().name()));
}

}  // namespace tenwide::ui
