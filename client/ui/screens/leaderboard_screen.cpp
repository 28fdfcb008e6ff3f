#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "client/ui/paint/statistics.hpp"
#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/mode_choice.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/season_choice.hpp"
#include "common/text/format.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/ruleset.hpp"

namespace tenwide::ui {
namespace {

constexpr float kReplayButtonWidth = 36;
constexpr int kOwnView = 3;

struct TopColumns {
  /// The ranks of the page start after `offset`.
  TopColumns(Rect line, std::uint32_t offset) : player(line.inset(8, 0)) {
    const bool wide = line.w > 400;
    const auto digits = static_cast<float>(std::to_string(offset + wire::kTopRows).size());
    rank = player.cut_left(std::max(20.F, 9 * digits), 4);
    const float narrow_date = line.w > 290 ? 68 : 0;
    date = player.cut_right(wide ? 90 : narrow_date, 2);
    if (wide) detail = player.cut_right(70);
    value = player.cut_right(wide ? 80 : 62, 4);
  }

  Rect player;
  Rect rank;
  Rect value;
  Rect detail;
  Rect date;
};

/// A name that is too long for its column goes over the figures.
TopColumns columns_for(Canvas& canvas, Rect line, const pb::Top::Entry& entry, std::uint32_t offset) {
  constexpr float kSign = 20;
  TopColumns columns(line, offset);
  if (name_width(canvas, entry.name(), entry.bot(), 10) <= columns.player.w - kSign) return columns;
  columns.player = {columns.player.x, line.y, columns.date.right() - columns.player.x, line.h / 2};
  for (Rect* figure : {&columns.value, &columns.detail, &columns.date}) figure->cut_top(line.h / 2 - 1);
  return columns;
}

/// A time that games are ranked by is given to the millisecond.
std::string column_text(rules::Statistic statistic, const pb::Top::Entry& entry, bool ranked_by) {
  using enum rules::Statistic;
  if (statistic == Time)
    return ranked_by ? text::duration_text(entry.time_ms()) : clock_text(entry.time_ms());
  if (statistic == Lines) return grouped(entry.lines());
  return statistic == Score || statistic == Rating ? grouped(entry.score()) : "–";
}

/// A narrow row has a sign in place of the word, which the legend then explains.
void draw_entry_name(Canvas& canvas, const TopColumns& columns, const pb::Top::Entry& entry, bool own) {
  Rect place = columns.player;
  if (entry.flagged() || entry.provisional()) {
    const std::string word = entry.flagged() ? tr("Flagged") : tr("Provisional");
    const std::string sign = entry.flagged() ? "!" : "?";
    const std::string label = columns.detail.w > 0 ? word : sign;
    badge(canvas, place.cut_right(canvas.width_of(label, 10) + 8, 4), label,
          entry.flagged() ? theme::kDanger : theme::kMuted);
  }
  draw_whole_name(canvas, place, entry.name(), entry.bot() && !entry.flagged(),
                  {13, own ? theme::kAccent : theme::kText});
}

void draw_legend(Canvas& canvas, Rect& area, const pb::Top& top) {
  const auto line = [&](const std::string& sign, const std::string& words) {
    canvas.text(area.cut_bottom(13, 1), area.w > 400 ? words : sign + "  " + words,
                {10, theme::kMuted, Align::Centre});
  };
  if (std::ranges::any_of(top.entries(), &pb::Top::Entry::flagged)) {
    line("!", tr("Flagged: a person's name, but a program's play."));
  }
  if (std::ranges::any_of(top.entries(), &pb::Top::Entry::provisional)) {
    line("?", tr("Provisional: the rating rests on few opponents."));
  }
}

/// A triangle that points along `way`, whose length is 1.
void draw_pointer_mark(Canvas& canvas, Rect rect, Vec way, Colour colour) {
  const Vec base = rect.centre() - way * 4;
  const Vec across = Vec{-way.y, way.x} * 6;
  canvas.polygon({base - across, base + way * 10, base + across}, colour);
}

void replay_button(DrawContext& context, Gui& gui, Rect rect, const pb::Top::Entry& entry) {
  const bool kept = !entry.replay_gone();
  if (button(gui, "entry", rect, "", {.enabled = kept}))
    context.queue(opening(replay_screen_of_game, entry.game_id()));
  gui.label(kept ? tr("Watch the replay of {}", entry.name()) : tr("Replay gone"));
  draw_pointer_mark(gui.canvas, rect, {1, 0}, kept ? theme::kAccent : theme::kEdge);
}

Rect cut_pager(const Canvas& canvas, Rect& area, Rect& foot) {
  if (canvas.wide() && !footer_is_shared(canvas)) return foot.cut_right(foot.w * 0.7F, 2 * kGap);
  return area.cut_bottom(canvas.finger_sized(28), 6);
}

class LeaderboardScreen : public Screen {
 public:
  explicit LeaderboardScreen(const rules::ModeId& mode) : mode_(mode) {}

  [[nodiscard]] std::string_view name() const override { return "leaderboard"; }
  [[nodiscard]] bool needs_server() const override { return true; }

  void refused(const pb::Refusal& refusal) override {
    if (refusal.request() == pb::ClientMessage::kTop && refusal.code() == pb::Refusal::STORAGE_UNAVAILABLE)
      unavailable_ = true;
  }

  void update(Context& context) override {
    constexpr Millis kRetryPause = 3000;
    if (std::exchange(unavailable_, false)) retry_at_ = context.now + kRetryPause;
    if (retry_at_ && context.now >= *retry_at_) {
      retry_at_.reset();
      asked_ = false;
    }
    if (retry_at_) context.redraw_in(*retry_at_ - context.now);
    if (!std::exchange(asked_, true)) request(context, true);
    if (season_.forget_if_gone(context.model())) turning_to(0)(context);
    const auto& top = context.model().top;
    if (offset_ || !top) return;
    offset_ = top->offset();
    if (top->own_rank() == 0) context.toast(tr("You have no place in this list yet."));
    if (offset_ == 0U) request(context, true);
  }

  void leave(Context& context) override {
    offset_ = 0;
    if (context.server.session() != nullptr) request(context, false);
  }

  void draw(DrawContext& context, Gui& gui) override {
    gui.set_inert(season_.open());
    fit_to_phone(gui.canvas);
    Rect area = page(gui.canvas, tr("Leaderboard"), 600, server_text(context));
    Rect foot = footer(area);
    const client::ServerModes& modes = context.model().modes;
    std::vector<std::string> views{tr("Games"), tr("Players"), tr("Bots")};
    if (context.player()) views.push_back(tr("Mine"));
    bool changed = mode_.draw(context, gui, area, modes.all());
    changed |= draw_views(context, gui, area, foot, views);
    if (changed) context.queue(turning_to(0));

    const rules::SharedRuleset ruleset = modes.ruleset_of(wire::to_wire(mode_.chosen()));
    const bool profiles = context.model().server_has(pb::FEATURE_PROFILES);
    Rect headings = area.cut_top(20);
    if (profiles) headings.cut_right(kReplayButtonWidth, ScrollList::kRowGap);
    draw_headings(gui.canvas, headings, *ruleset);
    const Rect pager = profiles ? cut_pager(gui.canvas, area, foot) : Rect{};
    const auto& top = context.model().top;
    if (top && !top->entries().empty()) {
      gui.canvas.text(area.cut_bottom(13, 1),
                      profiles ? tr("Choose a row to see the player's profile.")
                               : tr("Choose a row to watch its replay."),
                      {10, theme::kMuted, Align::Centre});
      draw_legend(gui.canvas, area, *top);
      draw_rows(context, gui, area, *top, *ruleset);
    } else {
      card(gui.canvas, area);
      empty_state(gui.canvas, area, top ? why_empty() : tr("Loading…"));
    }
    if (profiles) draw_pager(context, gui, pager);
    back_button(context, gui, foot, {.preferred = true});
    season_.draw_dialog(context, gui, turning_to(0));
  }

 private:
  /// And the season, beside them or under them. Returns whether the view changed.
  bool draw_views(DrawContext& context, Gui& gui, Rect& area, Rect& foot,
                  const std::vector<std::string>& views) {
    const float height = gui.canvas.finger_sized(28);
    Rect tabs = footer_is_shared(gui.canvas) ? last_row(gui.canvas, area, foot) : area.cut_top(height, 2);
    const bool seasons = SeasonChoice::offered(context.model());
    Rect season;
    if (seasons && gui.canvas.wide()) {
      season = tabs.cut_right(tabs.w * 0.32F, kGap);
    } else if (seasons) {
      area.cut_top(4);
      season = area.cut_top(height, 2);
    }
    const bool changed = choice(gui, "view", tabs, views, view_);
    if (seasons) season_.draw_button(context, gui, season);
    return changed;
  }

  [[nodiscard]] std::string why_empty() const {
    if (offset_ > 0U) return tr("The list ends before this page.");
    return season_.past() ? tr("That season has nothing in this list.")
                          : tr("Nothing here yet. The first place is free.");
  }

  void request(Context& context, bool follow) const {
    const bool own = view_ == kOwnView;
    const pb::View view = own ? pb::VIEW_GAMES : static_cast<pb::View>(view_);
    const std::string player = own ? context.server.name()->shown : "";
    if (offset_ == 0U)
      return context.session().request_top(mode_.chosen(), view, player, follow, season_.chosen());
    context.session().request_top_page(mode_.chosen(), view, player, offset_, wire::kTopRows,
                                       season_.chosen());
  }

  Intent turning_to(std::optional<std::uint32_t> offset) {
    return [this, offset](Context& next) {
      offset_ = offset;
      list_ = {};
      request(next, true);
    };
  }

  /// Its buttons stay usable while a page loads, so that the focus stays on them.
  void draw_pager(DrawContext& context, Gui& gui, Rect rect) {
    const auto& top = context.model().top;
    const std::uint32_t offset = offset_.value_or(0);
    const auto step = [&](WidgetKey key, int column, const std::string& label, bool enabled, float way) {
      const Rect place = rect.column(column, 4, 4);
      const bool pressed = button(gui, key, place, "", {.enabled = enabled});
      gui.label(label);
      draw_pointer_mark(gui.canvas, place, {0, way}, enabled ? theme::kText : theme::kEdge);
      return pressed;
    };
    if (button(gui, "first", rect.column(0, 4, 4), tr("Top 8"), {.enabled = offset > 0, .size = 12}))
      context.queue(turning_to(0));
    if (step("higher", 1, tr("Previous page"), offset > 0, -1))
      context.queue(turning_to(offset - std::min(offset, wire::kTopRows)));
    if (step("lower", 2, tr("Next page"), !top || top->more(), 1) && top)
      context.queue(turning_to(offset + wire::kTopRows));
    if (button(gui, "own", rect.column(3, 4, 4), tr("My place"),
               {.enabled = context.player() && view_ != kOwnView, .size = 12})) {
      context.queue(turning_to(std::nullopt));
    }
  }

  void draw_headings(Canvas& canvas, Rect line, const rules::Ruleset& ruleset) const {
    const TopColumns columns(line, offset_.value_or(0));
    const TextStyle right{10, theme::kMuted, Align::Right};
    canvas.text(columns.rank, "#", {10, theme::kMuted, Align::Centre});
    canvas.text(columns.player, tr("Name"), {10, theme::kMuted});
    const std::vector<rules::Statistic>& shown = ruleset.columns;
    if (!shown.empty()) canvas.text(columns.value, title_of(shown[0]), right);
    if (shown.size() > 1 && columns.detail.w > 0) canvas.text(columns.detail, title_of(shown[1]), right);
    if (columns.date.w > 0) canvas.text(columns.date, tr("Date"), right);
  }

  void draw_rows(DrawContext& context, Gui& gui, Rect area, const pb::Top& top,
                 const rules::Ruleset& ruleset) {
    Canvas& canvas = gui.canvas;
    const auto& welcome = context.model().welcome;
    const bool profiles = context.model().server_has(pb::FEATURE_PROFILES);
    const std::vector<rules::Statistic>& shown = ruleset.columns;
    const float height =
        std::max(area.h / wire::kTopRows - ScrollList::kRowGap, canvas.touch() ? 32.F : 22.F);
    // Empty places fill the page, but are not worth scrolling to.
    const int fitting = static_cast<int>((area.h + 1) / (height + ScrollList::kRowGap));
    for (const auto [index, line] : list_.lay_out(gui, area, std::max(top.entries_size(), fitting), height)) {
      if (index >= top.entries_size()) {
        canvas.rounded(line, kRadius, theme::kPanel.faded(0.6F));
        continue;
      }
      const pb::Top::Entry& entry = top.entries(index);
      const bool own = view_ == kOwnView || (welcome && entry.name() == welcome->name());
      Rect face = line;
      const Rect replay = profiles ? face.cut_right(kReplayButtonWidth, ScrollList::kRowGap) : Rect{};
      if (row(gui, "player", face, own)) {
        context.queue(profiles ? opening(profile_screen, view_ == kOwnView ? "" : entry.name())
                               : opening(replay_screen_of_game, entry.game_id()));
      }
      const TopColumns columns = columns_for(canvas, face, entry, top.offset());
      const TextStyle quiet{11, theme::kMuted, Align::Right};
      canvas.text(columns.rank, std::to_string(entry.rank()),
                  {14, entry.rank() <= 3 ? theme::kAccent : theme::kMuted, Align::Centre, true});
      draw_entry_name(canvas, columns, entry, own);
      canvas.text(columns.value, column_text(shown.empty() ? rules::Statistic::Score : shown[0], entry, true),
                  {14, theme::kText, Align::Right, true});
      if (shown.size() > 1 && columns.detail.w > 0)
        canvas.text(columns.detail, column_text(shown[1], entry, false), quiet);
      if (columns.date.w > 0) canvas.text(columns.date, context.date_text(entry.finished_at_ms()), quiet);
      if (profiles) replay_button(context, gui, replay, entry);
    }
  }

  ModeChoice mode_;
  SeasonChoice season_;
  ScrollList list_;
  int view_ = pb::VIEW_GAMES;
  std::optional<std::uint32_t> offset_ = 0;  // Nothing until the server has found the player's own page.
  bool asked_ = false;
  bool unavailable_ = false;
  std::optional<Millis> retry_at_;
};

}  // namespace

ScreenPtr leaderboard_screen(const rules::ModeId& mode) {
  return std::make_unique<LeaderboardScreen>(mode);
}

}  // namespace tenwide::ui
