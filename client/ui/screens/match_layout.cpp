#include "client/ui/screens/match_layout.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "client/ui/paint/widgets.hpp"
#include "client/ui/screens/match_score.hpp"

namespace tenwide::ui {
namespace {

using SeatList = std::vector<std::size_t>;

/// Works out one MatchLayout.
class MatchPlanner {
 public:
  MatchPlanner(const Canvas& canvas, const Scene& scene, std::size_t large, MatchExtras extras)
      : canvas_(canvas),
        scene_(scene),
        large_(large),
        extras_(extras),
        zoom_(canvas.touch() ? compact_zoom(canvas) : 1),
        steered_(scene.seats[large].own && !scene.seats[large].out()) {
    layout_.small.resize(scene.seats.size());
  }

  MatchLayout plan(Rect area) {
    if (!canvas_.wide()) {
      plan_upright(area);
    } else if (duel() && !scene_.own_seat() && !extras_.buttons) {
      plan_equals(area);
    } else {
      plan_wings(area);
    }
    return std::move(layout_);
  }

 private:
  [[nodiscard]] bool duel() const { return scene_.seats.size() == 2; }
  [[nodiscard]] bool named(std::size_t seat) const { return !scene_.seats[seat].own; }

  /// A crowd is cut down to its last 32 and its last 8, so that those grow. This is the time before which a
  /// seat must have gone out to be left off.
  [[nodiscard]] Millis crowd_shown_from() const {
    std::vector<Millis> ends;
    for (const SeatView& seat : scene_.seats) {
      if (seat.out()) ends.push_back(seat.board->time);
    }
    const std::size_t still_in = scene_.seats.size() - ends.size();
    const std::size_t kept = still_in <= 8 ? 8 : 32;
    if (still_in > kept || scene_.seats.size() < kept + kept / 2) return 0;
    Millis from = 0;
    for (const Millis end : ends) {
      const auto later = std::ranges::count_if(ends, [end](Millis other) { return other > end; });
      if (still_in + static_cast<std::size_t>(later) >= kept) from = std::max(from, end + 1);
    }
    return from;
  }

  /// By team, from that of the first choice. A player sees the others; a spectator of a crowd sees every
  /// seat, so that each keeps its place when chosen.
  [[nodiscard]] SeatList small_seats() const {
    constexpr unsigned kTeamNumbers = 5;
    const Millis shown_from = crowd_shown_from();
    SeatList seats;
    for (unsigned step = 0; step < kTeamNumbers; ++step) {
      const unsigned team = (scene_.seats[scene_.first_choice].team + step) % kTeamNumbers;
      for (std::size_t seat = 0; seat < scene_.seats.size(); ++seat) {
        const SeatView& view = scene_.seats[seat];
        if (view.team != team || (view.out() && view.board->time < shown_from)) continue;
        if (seat != large_ || (!steered_ && !duel())) seats.push_back(seat);
      }
    }
    return seats;
  }

  [[nodiscard]] float width_in(Rect area, const SeatList& seats) const {
    return seats.empty() ? canvas_.area().w
                         : grid_of(canvas_, area, static_cast<int>(seats.size())).front().w;
  }

  void fill_grid(Rect area, const SeatList& seats, float widest) {
    auto seat = seats.begin();
    for (const Rect place : grid_of(canvas_, area, static_cast<int>(seats.size()), widest))
      layout_.small[*seat++] = place;
  }

  SeatPanel panel_in(Rect area, std::size_t seat) const {
    if (!canvas_.touch())
      return {seat, false, {.whole = area.centred(player_width(area.h, scene_.ruleset->mechanics), area.h)}};
    return {seat, true,
            compact_layout(canvas_, area, *scene_.ruleset,
                           {.menu = extras_.buttons, .name = named(seat), .meter = true})};
  }

  void cut_score(Rect& column) {
    if (const float height = score_height(scene_) * zoom_; height > 0)
      layout_.score = column.cut_top(height, 6);
  }

  /// A spectator's duel, with the score between the two.
  void plan_equals(Rect area) {
    const float each = std::min(canvas_.touch() ? 400 : player_width(area.h, scene_.ruleset->mechanics),
                                (area.w - 150 * zoom_) / 2);
    area = area.centred(2 * each + 250, area.h);
    layout_.panels.push_back(panel_in(area.cut_right(each, kGap), 1 - large_));
    layout_.panels.push_back(panel_in(area.cut_left(each, kGap), large_));
    area = area.inset(2, 0);
    area.cut_top(area.h * 0.15F);
    area.cut_bottom(22);
    layout_.middle = area;
    cut_score(area);
    layout_.notes = area;
  }

  /// The large seat is in the middle. Its team is on the left, with the score and the notes, and the rest on
  /// the right. Without teams, the others are shared between the two.
  void plan_wings(Rect area) {
    constexpr float kNarrowestWing = 140;
    constexpr float kWidestWing = 400;
    constexpr float kNarrowestPanel = 230;
    const SeatPanel centre = panel_in(area.inset(kNarrowestWing, 0), large_);
    const Rect whole = centre.parts.whole;
    const float width = std::min(whole.x - area.x - 12, kWidestWing);
    Rect left{whole.x - 10 - width, area.y + 6, width, area.h - 8 - extras_.side_foot};
    Rect right{whole.right() + 10, left.y, width, left.h};
    if (extras_.buttons) {
      layout_.status = left.cut_top(48, 6);
      layout_.chat = layout_.status.cut_left(72, kGap);
    }
    if (scene_.room_rules->targeting() == pb::TARGETING_CHOSEN && scene_.own_seat() && !duel())
      layout_.hint = right.cut_bottom(32 * zoom_);

    if (duel() && !canvas_.touch() && width >= kNarrowestPanel) {
      // Smaller than the player's own, and standing on the same line.
      const float height = std::min(area.h * 0.86F, area.h * width / whole.w);
      layout_.panels.push_back(
          panel_in({right.x, area.bottom() - height - (area.h - height) / 16, width, height}, 1 - large_));
      left.cut_top(area.h * 0.14F);
      left.cut_bottom(22);
      plan_notes(left, false);
    } else {
      plan_grids(left, right);
    }
    layout_.panels.push_back(centre);
  }

  /// Returns what is left of the wing for fields, if it is to have any.
  Rect plan_notes(Rect wing, bool with_fields) {
    Rect fields;
    const bool beside = with_fields && wing.w > wing.h;
    if (beside) fields = wing.cut_right(wing.w * 0.42F, 6);
    const bool stacked = with_fields && !beside;
    if (!stacked) wing.cut_left(std::max(wing.w - 240 * zoom_, 0.F));
    cut_score(wing);
    layout_.notes =
        stacked ? wing.cut_bottom(std::min(std::max(76 * zoom_, extras_.notes), wing.h / 2), 4) : wing;
    return stacked ? wing : fields;
  }

  void plan_grids(Rect left, Rect right) {
    SeatList others = small_seats();
    auto allies = std::ranges::count_if(
        others, [&](std::size_t seat) { return scene_.same_side(seat, scene_.first_choice); });
    const bool teams = scene_.seats.front().team != 0;
    left = plan_notes(left, teams ? allies > 0 && !duel() : others.size() > 1);
    if (left.w <= 0 || !teams) {
      const float share = left.w * left.h / (left.w * left.h + right.w * right.h);
      allies = std::lround(static_cast<float>(others.size()) * share);
    }
    const SeatList on_left(others.begin(), others.begin() + allies);
    others.erase(others.begin(), others.begin() + allies);
    const float widest = std::min({width_in(left, on_left), width_in(right, others), 150.F * zoom_});
    if (!on_left.empty()) {
      fill_grid(left, on_left, widest);
      // The two stand level if they can.
      if (const Rect level = right.clipped_to(left);
          width_in(level, others) >= (teams ? width_in(right, others) : widest))
        right = level;
    }
    fill_grid(right, others, teams ? widest * 1.3F : widest);
  }

  /// A field is never less than a pixel to a cell, so on a coarse screen a crowd needs a wider column.
  [[nodiscard]] float narrowest_column(float height, std::size_t fields) const {
    constexpr float kOtherParts = 260;
    constexpr Vec kLeastPixels{11, 25};
    const float rows = std::max(std::floor((height - kOtherParts) * canvas_.scale() / kLeastPixels.y), 1.F);
    const float width = std::ceil(static_cast<float>(fields) / rows) * kLeastPixels.x / canvas_.scale();
    return std::clamp(width + 1, 86.F, 170.F);
  }

  /// The pieces to come are over the field, the others in a column beside it, and the notes under it.
  void plan_upright(Rect area) {
    constexpr float kHeader = 44;
    constexpr float kBar = 14;
    constexpr std::size_t kMostOfAFew = 8;
    const SeatList others = small_seats();
    const float column = narrowest_column(area.h, others.size());
    const int most_above = std::min(scene_.ruleset->mechanics.height - rules::kVisibleRows, kHeadroom);
    const auto rows = static_cast<float>(rules::kVisibleRows + std::min(most_above, 2));
    const float name = named(large_) ? 18 : 0;
    float notes = std::clamp(extras_.notes, 30.F, area.h / 6);
    const float fixed = kHeader + 5 + name + 3;
    const float cell = canvas_.whole(
        std::min((area.w - kBar - 4 - column) / rules::kWidth, (area.h - fixed - notes) / rows));
    float spare = area.h - fixed - notes - cell * rows;
    const float more_notes = std::min(spare, 64.F);
    notes += more_notes;
    spare -= more_notes;
    CompactLayout parts{.headroom =
                            std::min(std::min(most_above, 2) + static_cast<int>(spare / cell), most_above)};
    const float high = others.size() > kMostOfAFew
                           ? cell * rows + spare
                           : cell * static_cast<float>(rules::kVisibleRows + parts.headroom);
    area = parts.whole = area.centred(kBar + cell * rules::kWidth + 190, fixed + high + notes);

    // Several fields need the whole height, so the notes are then under the large one alone.
    const bool long_column = others.size() > 2 && notes > 60;
    if (!long_column) layout_.notes = area.cut_bottom(notes, 3);
    Rect header = area.cut_top(kHeader, 5);
    if (scene_.ruleset->allows(rules::Action::Hold)) parts.hold = header.cut_left(52, 5);
    parts.next = header;
    area.cut_left(kBar);
    Rect own = area.cut_left(cell * rules::kWidth, 4);
    if (long_column) layout_.notes = own.cut_bottom(notes, 3);
    if (name > 0) parts.name = own.cut_bottom(name);
    parts.field = canvas_.aligned(own.cut_bottom(cell * rules::kVisibleRows));

    if (extras_.buttons) {
      const Rect buttons = area.cut_top(34, 5);
      layout_.chat = buttons.column(0, 2, 4);
      parts.menu = buttons.column(1, 2, 4);
    }
    cut_score(area);
    // The numbers get the rows that the fields can do without, and at least one.
    Rect fields = area;
    fields.cut_bottom(kStatisticHeight);
    const float widest = width_in(fields, others);
    for (int line = 1; line < 3 && others.size() <= kMostOfAFew; ++line) {
      Rect fewer = fields;
      fewer.cut_bottom(kStatisticHeight + 4);
      if (width_in(fewer, others) >= widest) fields = fewer;
    }
    area.cut_top(fields.h);
    parts.statistics = area;
    fill_grid(fields, others, widest);
    layout_.panels.push_back({large_, true, parts});
  }

  const Canvas& canvas_;
  const Scene& scene_;
  std::size_t large_;
  MatchExtras extras_;
  float zoom_;
  bool steered_;
  MatchLayout layout_;
};

}  // namespace

MatchLayout lay_out_match(const Canvas& canvas, Rect area, const Scene& scene, std::size_t large,
                          MatchExtras extras) {
  return MatchPlanner(canvas, scene, large, extras).plan(area);
}

}  // namespace tenwide::ui
