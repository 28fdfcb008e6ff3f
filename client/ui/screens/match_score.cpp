#include "client/ui/screens/match_score.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/rule_words.hpp"
#include "common/wire/room_rules.hpp"

namespace tenwide::ui {
namespace {

constexpr std::size_t kMostSidesShown = 4;
constexpr float kScoreHeading = 20;
constexpr float kScoreRow = 19;

/// A team, or else one player.
struct MatchSide {
  std::size_t seat = 0;  ///< Its first.
  unsigned wins = 0;
  int players = 0;
  int still_in = 0;
};

unsigned wins_of(const pb::Set& set, const SeatView& seat) {
  for (const pb::Set::Side& side : set.sides()) {
    if (side.team() == seat.team && (seat.team != 0 || side.member() == seat.member)) return side.wins();
  }
  return 0;
}

/// That of the first choice comes first. Of too many, those with the fewest wins are left out.
std::vector<MatchSide> sides_of(const Scene& scene) {
  std::vector<MatchSide> sides{{scene.first_choice}};
  for (std::size_t seat = 0; seat < scene.seats.size(); ++seat) {
    auto side =
        std::ranges::find_if(sides, [&](const MatchSide& one) { return scene.same_side(one.seat, seat); });
    if (side == sides.end()) side = sides.insert(side, {seat});
    side->wins = wins_of(*scene.set, scene.seats[seat]);
    ++side->players;
    side->still_in += scene.seats[seat].out() ? 0 : 1;
    if (sides.size() <= kMostSidesShown) continue;
    const auto least = std::ranges::min_element(sides.rbegin(), sides.rend() - 1, {}, &MatchSide::wins);
    sides.erase(least.base() - 1);
  }
  // In a crowd, those who have won nothing would be an arbitrary few.
  if (scene.seats.size() > kMostSidesShown && scene.seats.front().team == 0)
    std::erase_if(sides,
                  [&](const MatchSide& side) { return side.wins == 0 && side.seat != scene.first_choice; });
  return sides;
}

/// 0 for a single match, and for a replay, which does not know its set.
unsigned wins_needed(const Scene& scene) {
  const unsigned first_to = scene.before_start ? scene.room_rules->first_to() : scene.set->first_to();
  return first_to > 1 ? first_to : 0;
}

bool at_match_point(const Scene& scene, const std::vector<MatchSide>& sides) {
  return !scene.set->has_winner() && std::ranges::any_of(sides, [&](const MatchSide& side) {
    return side.wins + 1 == wins_needed(scene);
  });
}

std::string name_of_side(const SeatView& seat) {
  return seat.team != 0 ? team_name(seat.team) : std::string(seat.name);
}

/// From the right of the line: a pip for each win that is needed, or a number if those are too many.
void draw_wins(Canvas& canvas, Rect& line, unsigned wins, unsigned needed, Colour colour) {
  const float pitch = std::min(line.h * 0.72F, line.w * 0.4F / static_cast<float>(needed));
  const float start = line.right();
  if (pitch < 8) {
    const float size = line.h * 0.74F;
    canvas.text(line.cut_right(size * 1.3F), std::to_string(wins), {size, colour, Align::Right, true});
    return;
  }
  for (unsigned win = needed; win > 0; --win) {
    const Rect pip = line.cut_right(pitch).centred(pitch * 0.76F, pitch * 0.76F);
    if (win <= wins) {
      canvas.rounded(pip, pitch, colour);
    } else {
      canvas.outline(pip, pitch, 1, theme::kMuted.faded(0.6F));
    }
  }
  canvas.note_text({line.right(), line.y, start - line.right(), line.h}, std::to_string(wins));
}

struct IntroductionLine {
  std::string words;
  TextStyle style;
};

/// Each player of a small match, and in a crowd only the first choice.
std::vector<IntroductionLine> introduce(float zoom, const Scene& scene, const std::vector<MatchSide>& sides) {
  constexpr std::size_t kMostIntroduced = 4;
  const bool crowd = scene.seats.size() > kMostIntroduced;
  const bool counted = crowd && (scene.seats.front().team == 0 || sides.size() > 2);
  std::vector<IntroductionLine> lines;
  const auto add = [&](std::string words, float size, Colour colour) {
    lines.push_back({std::move(words), {size * zoom, colour, Align::Centre, size > 12}});
  };
  const float name_size = scene.seats.size() == 2 ? 20 : 16;
  const auto add_player = [&](const SeatView& player) {
    add(std::string(player.name), name_size, player.colour());
    if (player.rating) add(fmt::format("{} {}", tr("Rating"), *player.rating), 12, theme::kMuted);
    if (player.handicap != rules::Handicap{})
      add(handicap_name(wire::to_wire(player.handicap)), 12, theme::kGood);
  };
  for (const MatchSide& side : sides) {
    const SeatView& first = scene.seats[side.seat];
    if (!lines.empty()) add(tr("vs"), 11, theme::kMuted);
    if (first.team != 0) add(team_name(first.team), crowd && !lines.empty() ? 16 : 11, first.colour());
    if (!crowd || side.seat == scene.first_choice) add_player(first);
    for (std::size_t seat = 0; seat < scene.seats.size() && !crowd; ++seat) {
      if (seat != side.seat && scene.same_side(seat, side.seat)) add_player(scene.seats[seat]);
    }
    if (counted) break;
  }
  if (counted) {
    add(tr("vs"), 11, theme::kMuted);
    add(tr_plural("{} opponent", "{} opponents", std::ssize(scene.seats) - sides.front().players), 16,
        theme::kText);
  }
  return lines;
}

}  // namespace

float score_height(const Scene& scene) {
  if (wins_needed(scene) == 0 && scene.seats.front().team == 0) return 0;
  return kScoreHeading + kScoreRow * static_cast<float>(sides_of(scene).size()) + 4;
}

void draw_score(Canvas& canvas, Rect rect, const Scene& scene) {
  if (rect.h <= 0) return;
  const std::vector<MatchSide> sides = sides_of(scene);
  const unsigned needed = wins_needed(scene);
  const bool point = at_match_point(scene, sides);
  const float zoom = rect.h / score_height(scene);
  const bool narrow = rect.w < 130;
  card(canvas, rect);
  if (point) canvas.outline(rect, kRadius, 1, theme::kAccent);
  rect = rect.inset(narrow ? 4.F : 10.F, 1);
  std::string heading = needed > 0 ? tr("First to {}", needed) : tr("Still in");
  if (point) heading = tr("Match point");
  canvas.text(rect.cut_top(kScoreHeading * zoom), heading,
              {10.5F * zoom, point ? theme::kAccent : theme::kMuted, Align::Centre});
  for (const MatchSide& side : sides) {
    const SeatView& seat = scene.seats[side.seat];
    Rect line = rect.cut_top(kScoreRow * zoom);
    TextStyle style{(narrow ? 10.F : 13.F) * zoom, seat.colour(), Align::Right};
    if (needed > 0) {
      draw_wins(canvas, line, side.wins, needed, style.colour);
    } else {
      line.cut_right(canvas.text(line, fmt::format("{}/{}", side.still_in, side.players), style), 2);
    }
    style.align = Align::Left;
    canvas.text(line, name_of_side(seat), style);
  }
}

void draw_introduction(DrawContext& context, Canvas& canvas, Rect area, const Scene& scene) {
  constexpr float kCountHeight = 76;
  const std::vector<MatchSide> sides = sides_of(scene);
  const float zoom = std::clamp(area.w / 170, 0.9F, 1.35F);
  std::vector<IntroductionLine> lines = introduce(zoom, scene, sides);
  if (wins_needed(scene) > 0) {
    std::string words = tr("First to {}", wins_needed(scene));
    if (scene.set->matches() > 0 && sides.size() == 2 &&
        (scene.seats.size() == 2 || scene.seats.front().team != 0))
      words = fmt::format("{} – {}", sides[0].wins, sides[1].wins);
    if (at_match_point(scene, sides)) words += "  ·  " + tr("Match point");
    lines.insert(lines.begin(), {{words, {13 * zoom, theme::kText, Align::Centre}}, {"", {4}}});
  }
  float height = 12 + kCountHeight * zoom;
  for (const IntroductionLine& line : lines) height += line.style.size * Canvas::kLineSpacing;
  Rect rest = area.centred(area.w - 8, height);
  canvas.rounded(rest, 10, theme::kPanel.faded(0.94F));
  const Rect head = rest.cut_top(kCountHeight * zoom);
  if (scene.starts_at) {
    const Millis left = std::max<Millis>(*scene.starts_at - context.now(), 1);
    const bool moving = !context.settings().reduced_motion && left > 1;
    const float share = static_cast<float>((left - 1) % 1000) / 1000;
    context.redraw_in(moving ? 30 : std::max<Millis>(left % 1000, 16));
    canvas.text(head.moved(0, -3), std::to_string(scene.count(context.now())),
                {54 * zoom, theme::kAccent, Align::Centre, true});
    const Rect fuse = Rect{head.x, head.bottom() - 8, head.w, 3}.centred(head.w * 0.6F * share, 3);
    if (moving) canvas.rounded(fuse, 2, theme::kAccent);
  }
  for (const IntroductionLine& line : lines) {
    if (rest.h > line.style.size)
      canvas.text(rest.cut_top(line.style.size * Canvas::kLineSpacing).inset(6, 0), line.words, line.style);
  }
}

}  // namespace tenwide::ui
