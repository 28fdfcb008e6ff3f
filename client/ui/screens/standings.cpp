#include "client/ui/screens/standings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "client/ui/paint/statistics.hpp"
#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"
#include "common/replay/performance.hpp"

namespace tenwide::ui {
namespace {

constexpr float kPlaceWidth = 24;
constexpr float kStandingsHead = 16;
constexpr float kStandingHeight = 26;
constexpr float kFigureWidth = 40;
constexpr std::size_t kChartedPlaces = 6;

/// Where space is short, the last are left out.
enum class Figure { Pps, Apm, Vs, Attack, Wins, Lines, Knockouts };

std::string title_of(Figure figure) {
  switch (figure) {
    case Figure::Pps: return tr("PPS");
    case Figure::Apm: return tr("APM");
    case Figure::Vs: return tr("VS");
    case Figure::Attack: return tr("Attack");
    case Figure::Wins: return tr("Wins");
    case Figure::Lines: return tr("Lines");
    case Figure::Knockouts: return tr("KOs");
  }
  return {};
}

std::string wins_of(const pb::Room& room, const pb::Standing& standing) {
  for (const pb::Room::Member& member : room.members()) {
    if (member.name() == standing.name() && member.bot() == standing.bot())
      return std::to_string(member.wins());
  }
  return "–";
}

std::string value_of(Figure figure, const pb::Result& result, int seat, const pb::Room* room) {
  const pb::Standing& standing = result.standings(seat);
  const auto count = [](std::uint32_t number) { return static_cast<int>(number); };
  const replay::Performance performance{
      standing.time_ms(), count(standing.pieces()), count(standing.attack()),
      result.tallies().empty() ? 0 : count(result.tallies(seat).garbage_cleared())};
  switch (figure) {
    case Figure::Pps: return ui::value_of(rules::Statistic::Speed, performance);
    case Figure::Apm: return ui::value_of(rules::Statistic::AttackRate, performance);
    case Figure::Vs: return ui::value_of(rules::Statistic::VersusScore, performance);
    case Figure::Attack: return grouped(standing.attack());
    case Figure::Wins: return wins_of(*room, standing);
    case Figure::Lines: return grouped(standing.lines());
    case Figure::Knockouts: return grouped(result.tallies(seat).knockouts());
  }
  return {};
}

std::vector<Figure> figures_of(const pb::Result& result, const pb::Room* room) {
  std::vector figures{Figure::Pps, Figure::Apm};
  const bool tallied = !result.tallies().empty();
  if (tallied) figures.push_back(Figure::Vs);
  figures.push_back(Figure::Attack);
  if (room != nullptr && !result.has_set()) figures.push_back(Figure::Wins);
  figures.push_back(Figure::Lines);
  if (tallied && result.standings_size() > 2) figures.push_back(Figure::Knockouts);
  return figures;
}

std::vector<int> seats_by_place(const pb::Result& result) {
  std::vector<int> seats;
  seats.reserve(result.standings_size());
  for (std::uint32_t place = 1; std::cmp_less_equal(place, result.standings_size()); ++place) {
    for (int seat = 0; seat < result.standings_size(); ++seat) {
      if (result.standings(seat).place() == place) seats.push_back(seat);
    }
  }
  return seats;
}

/// Nothing for a player who is not in the chart.
std::optional<Colour> chart_colour(const client::Table& table, const std::vector<int>& seats,
                                   std::size_t rank) {
  const bool own = table.own_seat == static_cast<std::size_t>(seats[rank]);
  if (rank >= kChartedPlaces && !own) return std::nullopt;
  const auto team_at = [&](int seat) { return table.result->standings(seat).team(); };
  if (const std::uint32_t team = team_at(seats[rank]); team != 0) {
    const auto mates = std::ranges::count(std::span(seats).first(rank), team, team_at);
    return theme::team_colour(team).mixed(mates % 2 == 1 ? theme::kText : theme::kWell, mates == 0 ? 0
                                                                                        : mates % 2 == 1
                                                                                            ? 0.6F
                                                                                            : 0.35F);
  }
  constexpr std::array<std::size_t, kChartedPlaces> kHues{2, 5, 4, 6, 1, 7};
  return own ? theme::kAccent : theme::kCells[kHues[rank]];
}

}  // namespace

float standings_height(std::size_t rows) {
  return kStandingsHead + static_cast<float>(rows) * (kStandingHeight + ScrollList::kRowGap);
}

void draw_standings(Gui& gui, Rect area, const client::Table& table, const pb::Room* room, ScrollList& list) {
  Canvas& canvas = gui.canvas;
  const pb::Result& result = *table.result;
  const std::vector<int> seats = seats_by_place(result);
  Rect head = area.cut_top(kStandingsHead).inset(8, 0);

  float longest_name = 0;
  for (const pb::Standing& standing : result.standings())
    longest_name = std::max(longest_name, name_width(canvas, standing.name(), standing.bot(), 11));
  const float spare = head.w - kPlaceWidth - longest_name;
  // Where a name has too little space beside three figures, they go under it.
  const bool two_lines = spare < 3 * kFigureWidth;
  std::vector<Figure> figures = figures_of(result, room);
  const float for_figures = two_lines ? head.w - kPlaceWidth : std::max(spare - 20, 3 * kFigureWidth);
  figures.resize(std::min(figures.size(), static_cast<std::size_t>(for_figures / kFigureWidth)));
  const float width = std::min(for_figures / static_cast<float>(figures.size()), 52.F);
  const auto draw_figures = [&](Rect line, TextStyle style, const auto& text_of) {
    line = line.cut_right(width * static_cast<float>(figures.size()));
    for (const Figure figure : figures) canvas.text(line.cut_left(width), text_of(figure), style);
  };
  draw_figures(head, {10, theme::kMuted, Align::Right}, [](Figure figure) { return title_of(figure); });

  for (const auto [index, rect] :
       list.lay_out(gui, area, result.standings_size(), two_lines ? 40 : kStandingHeight)) {
    const auto rank = static_cast<std::size_t>(index);
    const int seat = seats[rank];
    const pb::Standing& standing = result.standings(seat);
    const bool own = table.own_seat == static_cast<std::size_t>(seat);
    const bool first = standing.place() == 1 && !result.stopped();
    canvas.rounded(rect, kRadius, first ? theme::kRaised : theme::kPanel);
    if (const auto colour = chart_colour(table, seats, rank))
      canvas.rounded({rect.x + 3, rect.y + 5, 3, rect.h - 10}, 1.5F, *colour);
    Rect line = rect.inset(8, two_lines ? 2 : 0);
    const Rect numbers = two_lines ? line.cut_bottom(line.h / 2) : line;
    canvas.text(line.cut_left(kPlaceWidth - 4, 4), result.stopped() ? "–" : std::to_string(standing.place()),
                {14, first ? theme::kAccent : theme::kMuted, Align::Centre, true});
    if (!two_lines) line.w -= width * static_cast<float>(figures.size());
    draw_whole_name(canvas, line, standing.name(), standing.bot(), {13, own ? theme::kAccent : theme::kText});
    draw_figures(numbers, {12, theme::kText, Align::Right},
                 [&](Figure figure) { return value_of(figure, result, seat, room); });
  }
}

bool has_chart(const client::Table& table) {
  return !table.result->tallies().empty();
}

void draw_attack_chart(Canvas& canvas, Rect rect, const client::Table& table, float share) {
  const pb::Result& result = *table.result;
  std::uint32_t most = 1;
  std::uint32_t duration = 1;
  for (const pb::Standing& standing : result.standings()) {
    most = std::max(most, standing.attack());
    duration = std::max(duration, standing.time_ms());
  }
  card(canvas, rect);
  Rect plot = rect.inset(10, 4);
  const Rect head = plot.cut_top(16, 4);
  const TextStyle quiet{10, theme::kMuted};
  canvas.text(head, tr("Attack over {}", clock_text(duration)), quiet);
  plot.cut_bottom(6);
  const Rect scale = plot.cut_right(canvas.width_of(grouped(most), 10) + 2, 6);
  canvas.text({scale.x, scale.y - 6, scale.w, 12}, grouped(most), quiet);
  for (const float height : {0.F, 0.5F, 1.F})
    canvas.fill({plot.x, plot.y + plot.h * height, plot.w, canvas.whole(0.5F)}, theme::kEdge);

  const std::vector<int> seats = seats_by_place(result);
  // The winner's line goes on top.
  for (std::size_t rank = seats.size(); rank-- > 0;) {
    const auto colour = chart_colour(table, seats, rank);
    if (!colour) continue;
    const auto end = static_cast<float>(result.standings(seats[rank]).time_ms());
    Vec from{plot.x, plot.bottom()};
    float time = 0;
    for (const std::uint32_t attack : result.tallies(seats[rank]).attack()) {
      time = std::min(time + static_cast<float>(result.step_ms()), end);
      const float across = time / static_cast<float>(duration);
      if (across > share) break;
      const float height = std::min(static_cast<float>(attack) / static_cast<float>(most), 1.F);
      const Vec to{plot.x + plot.w * across, plot.bottom() - plot.h * height};
      if (to != from) canvas.line(std::exchange(from, to), to, 2, *colour);
    }
    canvas.rounded({from.x - 3, from.y - 3, 6, 6}, 3, *colour);
  }
}

}  // namespace tenwide::ui
