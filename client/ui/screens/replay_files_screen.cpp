#include <algorithm>
#include <tuple>
#include <utility>
#include <variant>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/seat_name.hpp"
#include "common/text/format.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

/// Whether it is ranked by a time that it never set.
bool unfinished(const ReplaySummary& game) {
  return game.ruleset->ranked_by_time() && game.first.ending() != pb::ENDING_GOAL;
}

std::string saved_result_text(const ReplaySummary& game) {
  if (game.seats > 1) {
    if (game.drawn) return tr("Draw");
    return tr("{} won",
              game.first.team() != 0 ? team_name(game.first.team()) : isolated(seat_name(game.first)));
  }
  if (unfinished(game)) return tr("Not finished");
  if (game.ruleset->ranked_by_time()) return text::duration_text(game.first.time_ms());
  const auto& columns = game.ruleset->columns;
  if (!columns.empty() && columns.front() == rules::Statistic::Score)
    return grouped(static_cast<std::int64_t>(game.first.score()));
  return tr_plural("{} line", "{} lines", game.first.lines());
}

/// By mode, and then the best solo game first. Matches, and files that cannot be played, come last.
auto mode_order(const StoredReplay& file) {
  const auto* game = std::get_if<ReplaySummary>(&file.contents);
  if (game == nullptr) return std::tuple(true, std::string_view(), true, std::int64_t{0});
  const bool unranked = game->seats > 1 || unfinished(*game);
  const std::int64_t value = game->ruleset->ranked_by_time()
                                 ? std::int64_t{game->first.time_ms()}
                                 : -static_cast<std::int64_t>(game->first.score());
  return std::tuple(false, std::string_view(game->ruleset->id.key), unranked, unranked ? 0 : value);
}

void draw_saved_replay(const DrawContext& context, Canvas& canvas, Rect rect, const StoredReplay& file) {
  const auto* game = std::get_if<ReplaySummary>(&file.contents);
  const Rect emblem = rect.cut_left(40, kGap);
  Rect upper = rect.cut_top(22);
  rect.cut_right(canvas.text(rect, context.date_text(file.date_ms), {11, theme::kMuted, Align::Right}), kGap);
  if (game == nullptr) {
    const auto* fault = std::get_if<replay::Fault>(&file.contents);
    const bool newer =
        fault != nullptr && (*fault == replay::Fault::NewerFormat || *fault == replay::Fault::NewerRules);
    const std::string trouble = fault == nullptr ? tr("Cannot be read") : tr("Damaged");
    const Colour colour = newer ? theme::kBot : theme::kDanger;
    canvas.text(emblem, "?", {22, colour, Align::Centre, true, TextRole::Decoration});
    canvas.text(upper, newer ? tr("From a newer version") : trouble, {14, colour});
    canvas.text(rect, file.title, {11, theme::kMuted});
    return;
  }
  draw_piece(canvas, emblem, 9, game->ruleset->emblem, rules::kModernRotation, context.settings().patterns);
  upper.cut_right(canvas.text({upper.centre().x, upper.y, upper.w / 2, upper.h}, saved_result_text(*game),
                              {15, unfinished(*game) ? theme::kMuted : theme::kAccent, Align::Right, true}),
                  kGap);
  canvas.text(upper, title_of(*game->ruleset), {.size = 15, .bold = true});
  const std::string who =
      game->seats > 1 ? tr_plural("{} player", "{} players", game->seats) : game->first.name();
  canvas.text(rect, isolated(who) + "  ·  " + isolated(file.title), {11, theme::kMuted});
}

class ReplayFilesScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "replay_files"; }

  void update(Context& context) override {
    if (found_) return;
    if (!listing_) listing_ = context.services.replay_folders->list();
    found_ = listing_->poll();
    if (!found_) return;
    // It had gone to the path only for want of a list.
    if (path_.text().empty()) focus = {};
    context.redraw_in(0);
  }

  void draw(DrawContext& context, Gui& gui) override {
    Rect area = page(gui.canvas, tr("Replays"), 520);
    const Rect foot = footer(area);
    Rect entry = area.cut_bottom(32, kGap);
    if (found_ && !found_->empty()) {
      draw_list(context, gui, area);
    } else {
      card(gui.canvas, area);
      empty_state(
          gui.canvas, area,
          found_ ? tr("No replay files were found. Choose a row of the leaderboard to watch its game, and "
                      "save it from there.")
                 : tr("Loading…"));
    }
    const Rect go = entry.cut_right(84, kGap);
    bool open = text_field(gui, "path", entry, path_, tr("The path of a replay file"));
    const std::string typed = text::trimmed(path_.text());
    open |= button(gui, "open", go, tr("Open"), {.enabled = !typed.empty(), .size = 13});
    if (open && !typed.empty()) {
      context.queue([typed](Context& next) {
        next.push(replay_screen_of_file(next.services.replay_folders->expand_path(typed)));
      });
    }
    back_button(context, gui, foot);
  }

 private:
  enum class Order { Date, Mode };

  void draw_list(DrawContext& context, Gui& gui, Rect area) {
    Order order = order_;
    if (choice(gui, "order", area.cut_top(30, kGap), {tr("Newest first"), tr("By mode and result")}, order))
      context.queue([this, order](Context&) { sort(order); });
    gui.label(tr("Order"));
    for (const auto [index, rect] : list_.lay_out(gui, area, static_cast<int>(found_->size()), 46)) {
      const StoredReplay& file = (*found_)[static_cast<std::size_t>(index)];
      if (row(gui, "file", rect, false, index == 0)) context.queue(opening(replay_screen_of_file, file.path));
      draw_saved_replay(context, gui.canvas, rect.inset(10, 3), file);
    }
  }

  void sort(Order order) {
    order_ = order;
    std::ranges::stable_sort(*found_, std::greater(), &StoredReplay::date_ms);
    if (order == Order::Mode) std::ranges::stable_sort(*found_, {}, mode_order);
    list_ = {};
  }

  std::unique_ptr<Job<std::vector<StoredReplay>>> listing_;
  std::optional<std::vector<StoredReplay>> found_;
  Order order_ = Order::Date;
  TextEdit path_{1024};
  ScrollList list_;
};

}  // namespace

ScreenPtr replay_files_screen() {
  return std::make_unique<ReplayFilesScreen>();
}

}  // namespace tenwide::ui
