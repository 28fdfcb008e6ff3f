#include "client/ui/screens/results.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>

#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"

namespace tenwide::ui {
namespace {

constexpr float kPlaceWidth = 26;

using StandingColumns = std::array<std::string, 4>;

/// Cuts them from the right of `line`, which leaves the rest for the name.
void draw_standing_columns(Canvas& canvas, Rect& line, const StandingColumns& columns, TextStyle style) {
  const float width = line.w > 400 ? 64 : 40;
  for (const std::string& column : columns | std::views::reverse) {
    if (!column.empty()) canvas.text(line.cut_right(width, 5), column, style);
  }
}

std::string wins_of(const pb::Room& room, const pb::Standing& standing) {
  for (const pb::Room::Member& member : room.members()) {
    if (member.name() == standing.name() && member.bot() == standing.bot())
      return std::to_string(member.wins());
  }
  return "–";
}

}  // namespace

void draw_standings(Gui& gui, Rect area, const client::Table& table, const pb::Room* in_room,
                    ScrollList& list) {
  Canvas& canvas = gui.canvas;
  const auto& standings = table.result->standings();
  std::vector<int> seats(static_cast<std::size_t>(standings.size()));
  std::iota(seats.begin(), seats.end(), 0);
  std::ranges::sort(seats, {}, [&](int seat) { return std::pair(standings[seat].place(), seat); });

  Rect head = area.cut_top(20).inset(8, 0);
  draw_standing_columns(canvas, head,
                        {tr("Lines"), tr("Attack"), tr("Pieces/s"), in_room != nullptr ? tr("Wins") : ""},
                        {10, theme::kMuted, Align::Right});
  // Where a name has too little space beside its numbers, they go under it.
  const bool two_lines = std::ranges::any_of(standings, [&](const pb::Standing& standing) {
    return name_width(canvas, standing.name(), standing.bot(), 11) > head.w - kPlaceWidth;
  });
  for (const auto [index, rect] : list.lay_out(gui, area, standings.size(), two_lines ? 42 : 28)) {
    const int seat = seats[static_cast<std::size_t>(index)];
    const pb::Standing& standing = standings[seat];
    const bool own = table.own_seat == static_cast<std::size_t>(seat);
    card(canvas, rect);
    if (own) mark_as_own(canvas, rect);
    Rect line = rect.inset(8, two_lines ? 2 : 0);
    Rect numbers = two_lines ? line.cut_bottom(line.h / 2) : line;
    const StandingColumns columns{grouped(standing.lines()), grouped(standing.attack()),
                                  speed_text(standing.pieces(), standing.time_ms()),
                                  in_room != nullptr ? wins_of(*in_room, standing) : ""};
    canvas.text(line.cut_left(kPlaceWidth - 4, 4), std::to_string(standing.place()),
                {14, standing.place() == 1 ? theme::kAccent : theme::kMuted, Align::Centre, true});
    if (!two_lines) line.w = head.w - kPlaceWidth;
    draw_whole_name(canvas, line, standing.name(), standing.bot(), {13, own ? theme::kAccent : theme::kText});
    draw_standing_columns(canvas, numbers, columns, {12, theme::kText, Align::Right});
  }
}

std::string result_note(const client::Table& table, const pb::Room& room) {
  if (table.saving && table.saving->has_rating()) {
    return tr("Rating {} ({:+})", table.saving->rating(), table.saving->rating_change());
  }
  if (table.saving && table.saving->state() != pb::Saving::SAVED) return explain(table.saving);
  std::string note = tr("Match {}", room.matches());
  if (table.own_seat && table.seats.size() > 2) {
    note += "  ·  " + tr("Place {}", table.result->standings(static_cast<int>(*table.own_seat)).place());
  }
  return note;
}

std::string rating_notes(const client::Table& table, const pb::Room& room) {
  if (!table.own_seat || !table.saving) return {};
  const pb::Saving& saving = *table.saving;
  const bool won = table.result->standings(static_cast<int>(*table.own_seat)).place() == 1;
  std::vector<std::string> notes;
  if (saving.flag() != pb::FLAG_NONE) {
    notes.push_back(explain(saving.flag()));
    if (room.quick()) notes.push_back(tr("The match was not rated."));
  } else if (saving.opponent_flagged()) {
    notes.push_back(tr("The match was not rated: your opponent's play was flagged as a program's."));
  } else if (room.quick() && std::ranges::any_of(table.seats, &client::Seat::bot)) {
    notes.push_back(tr("A match with a bot is not rated."));
  } else if (saving.early_forfeit()) {
    notes.push_back(won ? tr("You gain nothing, since your opponent gave up before their tenth piece.")
                        : tr("Giving up before your tenth piece is a loss, and gains the winner nothing."));
  } else if (won && saving.has_rating() && saving.rating_change() == 0) {
    notes.push_back(
        tr("You gain nothing. Repeated matches, and wins over far weaker players, count for little."));
  }
  if (saving.provisional())
    notes.push_back(tr("Your rating is provisional until you have met more opponents."));
  return fmt::format("{}", fmt::join(notes, "\n"));
}

std::string set_text(const pb::Set& set) {
  const auto name = [](const pb::Set::Side& side) {
    return side.team() != 0 ? team_name(side.team()) : isolated(side.name());
  };
  if (set.sides_size() == 2) {
    return fmt::format("{} {} – {} {}", name(set.sides(0)), set.sides(0).wins(), set.sides(1).wins(),
                       name(set.sides(1)));
  }
  constexpr std::size_t kMostNamed = 4;
  std::vector<std::string> leaders;
  for (std::uint32_t wins = set.first_to(); wins > 0; --wins) {
    for (const pb::Set::Side& side : set.sides()) {
      if (side.wins() == wins && leaders.size() < kMostNamed)
        leaders.push_back(fmt::format("{} {}", name(side), wins));
    }
  }
  return leaders.empty() ? tr("First to {}", set.first_to()) : fmt::format("{}", fmt::join(leaders, "  ·  "));
}

std::string winner_text(const client::Table& table) {
  const auto& standings = table.result->standings();
  if (std::ranges::count(standings, 1U, &pb::Standing::place) != 1) return tr("A draw");
  const auto winner = std::ranges::find(standings, 1U, &pb::Standing::place);
  const bool own = table.own_seat == static_cast<std::size_t>(winner - standings.begin());
  return own ? tr("You win!") : tr("{} wins", isolated(winner->name()));
}

}  // namespace tenwide::ui
