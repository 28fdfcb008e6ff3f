#include "client/ui/screens/watch_views.hpp"

#include <algorithm>

#include "client/ui/paint/statistics.hpp"
#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/room_page.hpp"

namespace tenwide::ui {
namespace {

void add_fact(std::string& line, const std::string& fact) {
  line += (line.empty() ? "" : "  ·  ") + fact;
}

void draw_centred_line(Canvas& canvas, Rect line, const std::string& words, float size, Colour colour) {
  canvas.text(line, words, fitted(canvas, words, line.w, {size, colour, Align::Centre, true}));
}

std::string name_of_room(const pb::Room& room) {
  return room.quick() ? tr("Quick match") : isolated(room.name());
}

std::string figure_of(rules::Statistic statistic, const rules::Board& board) {
  return title_of(statistic) + " " + value_of(statistic, board);
}

constexpr float kSoloOutcomeHeight = 92;

void draw_solo_outcome(Canvas& canvas, Rect area, const SeatView& seat) {
  area = area.centred(area.w, kSoloOutcomeHeight);
  draw_whole_name(canvas, area.cut_top(26), seat.name, seat.bot, {20, theme::kText, Align::Centre});
  if (seat.board == nullptr) return;
  const rules::Ruleset& ruleset = *seat.board->ruleset;
  std::string ranked;
  std::string others;
  for (const rules::Statistic statistic : ruleset.columns) {
    if (statistic != rules::Statistic::Rating) add_fact(ranked, figure_of(statistic, *seat.board));
  }
  for (const rules::Statistic statistic : ruleset.statistics) {
    if (std::ranges::count(ruleset.columns, statistic) == 0 && can_know(statistic, {}))
      add_fact(others, figure_of(statistic, *seat.board));
  }
  draw_centred_line(canvas, area.cut_top(20), ending_text(*seat.board), 13, theme::kText);
  draw_centred_line(canvas, area.cut_top(26), ranked, 18, theme::kAccent);
  draw_centred_line(canvas, area, others, 12, theme::kMuted);
}

/// With its panel where the panel's words can be read.
void draw_last_field(DrawContext& context, Canvas& canvas, Rect area, const Scene& scene) {
  constexpr float kSmallestPanel = 300;
  constexpr float kSmallestField = 110;
  const SeatView& seat = scene.seats[scene.first_choice];
  if (area.h >= kSmallestPanel && area.w >= player_width(kSmallestPanel)) {
    draw_player(canvas, area, seat, scene.ruleset, scene.seats.size() > 1,
                field_style_of(context.settings()));
  } else if (area.h >= kSmallestField && seat.board != nullptr) {
    const Rect field = fit_field(canvas, area.inset(4));
    canvas.fill(field.inset(-canvas.whole(1)), theme::kEdge);
    draw_field(canvas, field, *seat.board, field_style_of(context.settings()));
  }
}

}  // namespace

std::string facts_of(const DrawContext& context, const Scene& scene) {
  const auto& room = context.model().room;
  std::string line = title_of(*scene.ruleset);
  if (room) add_fact(line, name_of_room(room->state));
  if (scene.seats.size() > 2) add_fact(line, scene.survivors_text());
  if (context.model().table && context.model().table->practice) add_fact(line, tr("Practice"));
  return line;
}

void draw_solo_banner(Canvas& canvas, Rect field, const Scene& scene) {
  if (scene.seats.size() > 1) return;
  const SeatView& seat = scene.seats.front();
  if (seat.paused) draw_banner(canvas, field, tr("Paused"));
  if (seat.board != nullptr && seat.board->over()) draw_banner(canvas, field, ending_text(*seat.board));
}

void draw_outcome(DrawContext& context, Gui& gui, Rect area, const client::Table& table, const Scene& scene,
                  const pb::Room* room, ResultView& view) {
  Canvas& canvas = gui.canvas;
  const bool match = scene.seats.size() > 1;
  Rect figures = area;
  if (area.w > area.h * 1.3F) {
    area =
        figures.cut_left(area.h < 300 ? area.h * 0.6F : std::min(player_width(area.h), area.w * 0.45F), 12);
  } else {
    const float needed = match ? ResultView::ideal_height(table) : kSoloOutcomeHeight;
    figures = area.cut_top(std::min(needed, area.h));
  }
  if (match) {
    view.draw(context, gui, figures, table, room);
  } else {
    draw_solo_outcome(canvas, figures, scene.seats.front());
  }
  draw_last_field(context, canvas, area, scene);
}

void draw_classic_watcher(Canvas& canvas, Rect column, const SeatView& seat) {
  canvas.text(column.cut_top(18), tr("Watching"), {11, theme::kMuted, Align::Centre});
  canvas.paragraph(column.cut_top(canvas.height_of(seat.name, column.w, 12)), seat.name,
                   {12, theme::kText, Align::Centre});
  if (seat.bot) draw_name(canvas, column.cut_top(18), "", true, {.align = Align::Centre});
}

void draw_room_members(DrawContext& context, Gui& gui, const client::RoomView& room, ScrollList& list) {
  Canvas& canvas = gui.canvas;
  const pb::Room& state = room.state;
  fit_to_phone(canvas);
  Rect area = page(canvas, title_of(context.model(), state.mode_id()), 520,
                   fmt::format("{} {} / {}", tr("Players"), state.members_size(), state.capacity()));
  draw_centred_line(canvas, area.cut_top(26), name_of_room(state), 20, theme::kText);
  canvas.text(area.cut_top(20, kGap), progress_of(context, room), {13, theme::kAccent, Align::Centre});
  for (const auto [index, rect] : list.lay_out(gui, area, state.members_size(), 30)) {
    const pb::Room::Member& member = state.members(index);
    card(canvas, rect);
    Rect line = rect.inset(10, 0);
    const auto tag = [&](const std::string& label, Colour colour) {
      badge(canvas, line.cut_right(canvas.width_of(label, 10) + 8, 4), label, colour);
    };
    if (member.away()) tag(tr("Away"), theme::kDanger);
    if (member.ready() && !member.away()) tag(tr("Ready"), theme::kGood);
    if (member.wins() > 0) tag(fmt::format("★ {}", member.wins()), theme::kText);
    draw_whole_name(canvas, line, member.name(), member.bot());
  }
}

}  // namespace tenwide::ui
