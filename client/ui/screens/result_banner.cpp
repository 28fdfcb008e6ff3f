#include "client/ui/screens/result_banner.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/results.hpp"
#include "common/wire/result.hpp"

namespace tenwide::ui {
namespace {

constexpr float kBannerPadding = 8;
constexpr float kHeadlineHeight = 34;
constexpr float kNoteHeight = 16;
constexpr float kScoreHeight = 34;
constexpr float kRatingHeight = 24;
constexpr float kCrownTile = 5;
constexpr float kCrownWidth = 7 * kCrownTile;

bool shows_rating(const client::Table& table) {
  return table.saving && table.saving->has_rating();
}

/// A set that was left is not decided by its score.
bool shows_score(const client::Table& table) {
  return table.result->has_set() && !table.result->set().forfeited();
}

void draw_crown(Canvas& canvas, Rect box) {
  constexpr std::array<unsigned, 5> kRows{0b1001001, 0b1011101, 0b1111111, 0b1111111, 0b0111110};
  const float tile = canvas.whole(kCrownTile);
  const Rect origin = canvas.aligned(box.centred(7 * tile, 5 * tile));
  for (std::size_t y = 0; y < kRows.size(); ++y) {
    for (int x = 0; x < 7; ++x) {
      if ((kRows[y] >> x & 1) == 0) continue;
      const bool jewel = y == 3 && x % 2 == 1;
      const Colour colour = jewel ? theme::kDanger : theme::kAccent;
      const Rect cell{origin.x + static_cast<float>(x) * tile, origin.y + static_cast<float>(y) * tile, tile,
                      tile};
      canvas.gradient(cell, colour.mixed(theme::kText, 0.35F), colour);
    }
  }
}

void draw_headline(Canvas& canvas, Rect line, const std::string& words, Colour colour, bool crowned) {
  const float crown = crowned ? kCrownWidth + 10 : 0;
  const TextStyle style =
      fitted(canvas, words, line.w - crown, {26, colour, Align::Left, true, TextRole::Heading});
  line = line.centred(canvas.width_of(words, style.size) + crown + 2, line.h);
  if (crowned) draw_crown(canvas, line.cut_left(kCrownWidth, 10));
  canvas.text(line, words, style);
}

/// A side's name over a tile for each win that it needs, lit from the middle of the banner outward.
void draw_side(Canvas& canvas, Rect rect, const pb::Set& set, int index) {
  const pb::Set::Side& side = set.sides(index);
  const Colour colour = side.team() != 0 ? theme::team_colour(side.team()) : theme::kText;
  const std::string name = side_text(side);
  canvas.text(rect.cut_top(20), name,
              fitted(canvas, name, rect.w, {13, colour, index == 0 ? Align::Right : Align::Left, true}));
  const float step = std::min(14.F, rect.w / static_cast<float>(set.first_to()));
  for (std::uint32_t win = 0; win < set.first_to(); ++win) {
    const Rect pip = index == 0 ? rect.cut_right(step - 3, 3) : rect.cut_left(step - 3, 3);
    canvas.rounded({pip.x, pip.y + 2, pip.w, 6}, 2, win < side.wins() ? colour : theme::kWell);
  }
}

void draw_set_score(Canvas& canvas, Rect line, const pb::Set& set) {
  if (set.sides_size() != 2) {
    const std::string words = set_text(set);
    canvas.text(line, words, fitted(canvas, words, line.w, {15, theme::kText, Align::Centre, true}));
    return;
  }
  const std::string score = fmt::format("{} – {}", set.sides(0).wins(), set.sides(1).wins());
  const float side = (line.w - canvas.width_of(score, 24) - 28) / 2;
  draw_side(canvas, line.cut_left(side), set, 0);
  canvas.text(line.cut_left(line.w - side), score, {24, theme::kText, Align::Centre, true});
  draw_side(canvas, line, set, 1);
}

void draw_rating(Canvas& canvas, Rect line, const pb::Saving& saving, float counted) {
  const auto change =
      static_cast<std::int64_t>(std::round(static_cast<float>(saving.rating_change()) * counted));
  const std::int64_t rating = std::int64_t{saving.rating()} - saving.rating_change() + change;
  const Colour moved = saving.rating_change() > 0 ? theme::kGood : theme::kDanger;
  canvas.text(line, tr("Your rating: {} ({:+})", rating, change),
              {17, saving.rating_change() == 0 ? theme::kText : moved, Align::Centre, true});
}

}  // namespace

float banner_height(const client::Table& table) {
  return 2 * kBannerPadding + kHeadlineHeight + kNoteHeight + (shows_score(table) ? kScoreHeight : 0) +
         (shows_rating(table) ? kRatingHeight : 0);
}

void draw_result_banner(Canvas& canvas, Rect rect, const client::Table& table, const pb::Room* room,
                        float counted) {
  const auto winner = wire::winning_seat(*table.result);
  const std::uint32_t team = winner ? table.result->standings(static_cast<int>(*winner)).team() : 0;
  const Colour colour = team != 0 ? theme::team_colour(team) : theme::kAccent;
  // A loser sees the winner's crown, but not their glow.
  const bool glows = winner && (!table.own_seat || viewer_won(table));
  canvas.chamfered(rect, 6, theme::kPanel.mixed(colour, glows ? 0.3F : 0.04F), theme::kPanel);
  canvas.fill(Rect(rect).cut_top(2).inset(6, 0), winner ? colour.faded(glows ? 1 : 0.4F) : theme::kEdge);

  rect = rect.inset(12, kBannerPadding);
  const Colour headline = glows || team != 0 ? colour.mixed(theme::kText, 0.35F) : theme::kText;
  draw_headline(canvas, rect.cut_top(kHeadlineHeight), winner_text(table), headline, winner.has_value());
  const std::string note = result_note(table, room);
  canvas.text(rect.cut_top(kNoteHeight), note, {12, theme::kMuted.mixed(theme::kText, 0.4F), Align::Centre});
  if (shows_score(table)) draw_set_score(canvas, rect.cut_top(kScoreHeight).moved(0, 3), table.result->set());
  if (shows_rating(table)) draw_rating(canvas, rect.moved(0, 3), *table.saving, counted);
}

}  // namespace tenwide::ui
