#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <set>
#include <span>

#include "client/ui/paint/effects.hpp"
#include "client/ui/paint/seat_view.hpp"
#include "client/ui/paint/swipe.hpp"
#include "client/ui/paint/words.hpp"
#include "common/rules/game.hpp"
#include "common/text/unicode.hpp"
#include "tests/client/ui/player.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::ui {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr int kTileSide = 24;
const std::vector<Vec> kWindowSizes{{320, 480}, {333, 777}, {853, 480}, {1280, 720}, {3840, 2160}};

/// The lightness, from 0 to 255, that the picture's triangles leave at a point over the well.
float grey_at(const Picture& picture, Vec point) {
  const auto luma = [](Colour c) {
    return 0.299F * static_cast<float>(c.r) + 0.587F * static_cast<float>(c.g) +
           0.114F * static_cast<float>(c.b);
  };
  const auto cross = [](Vec a, Vec b) { return a.x * b.y - a.y * b.x; };
  float grey = luma(theme::kWell);
  for (std::size_t first = 0; first < picture.vertices.size(); first += 3) {
    const auto corner = [&](std::size_t i) { return picture.vertices[first + i % 3]; };
    const float area = cross(corner(1).at - corner(0).at, corner(2).at - corner(0).at);
    float light = 0;
    float alpha = 0;
    bool inside = area != 0;
    for (std::size_t i = 0; inside && i < 3; ++i) {
      const float weight = cross(corner(i + 1).at - point, corner(i + 2).at - point) / area;
      inside = weight >= 0;
      light += weight * luma(corner(i).colour);
      alpha += weight * static_cast<float>(corner(i).colour.a) / 255;
    }
    if (inside) grey += (light - grey) * alpha;
  }
  return grey;
}

/// The empty cell, the seven pieces, garbage and the ghost.
std::vector<std::vector<float>> greyscale_tiles(bool distinct) {
  test::HeadlessPlatform platform;
  Canvas canvas(platform);
  std::vector<std::vector<float>> tiles;
  for (int kind = 0; kind < 10; ++kind) {
    canvas.begin(kPanelSize);
    const Rect tile{0, 0, kTileSide, kTileSide};
    if (kind == 9) draw_ghost(canvas, tile, rules::Cell::T);
    if (kind > 0 && kind < 9) draw_tile(canvas, tile, static_cast<rules::Cell>(kind), distinct);
    tiles.emplace_back();
    for (int y = 0; y < kTileSide; ++y) {
      for (int x = 0; x < kTileSide; ++x) {
        tiles.back().push_back(
            grey_at(canvas.picture(), {static_cast<float>(x) + 0.49F, static_cast<float>(y) + 0.52F}));
      }
    }
  }
  return tiles;
}

/// Of the two tiles that are most alike, the pixels that differ by a quarter of the scale.
int least_difference(const std::vector<std::vector<float>>& tiles) {
  int least = kTileSide * kTileSide;
  for (std::size_t a = 0; a < tiles.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      int differing = 0;
      for (std::size_t i = 0; i < tiles[a].size(); ++i)
        differing += std::abs(tiles[a][i] - tiles[b][i]) > 64 ? 1 : 0;
      least = std::min(least, differing);
    }
  }
  return least;
}

TEST(Greyscale, EveryKindOfCellDiffersWithPatternsAndNotWithout) {
  EXPECT_GE(least_difference(greyscale_tiles(true)), 25);
  EXPECT_LT(least_difference(greyscale_tiles(false)), 25);
}

TEST(Layout, TheClassicPanelKeepsItsProportionsInWholePixelCells) {
  test::HeadlessPlatform platform;
  Canvas canvas(platform);
  for (const Vec size : kWindowSizes) {
    canvas.begin(size);
    const ClassicPanel panel = draw_classic_panel(canvas, {}, {});
    EXPECT_EQ(panel.field, (Rect{panel.whole.x, panel.whole.y, 240, 480}));
    const float cell = cell_rect(panel.field, {0, 0}).w * canvas.scale();
    EXPECT_NEAR(cell, std::floor(std::min(size.x * 24 / 320, size.y / 20)), 0.001);
  }
}

TEST(Layout, EverySmallFieldOfARoomFitsAndNoneOverlap) {
  test::HeadlessPlatform platform;
  Canvas canvas(platform);
  for (const Vec size : kWindowSizes) {
    canvas.begin(size);
    const Rect area = canvas.wide() ? Rect{0, 0, 300, 450} : Rect{0, 0, 312, 113};
    for (const int count : {1, 2, 5, 6, 17, 99, 100}) {
      const std::vector<Rect> places = grid_of(canvas, area, count);
      ASSERT_EQ(std::ssize(places), count);
      for (const Rect& place : places) {
        EXPECT_TRUE(place.x > -1 && place.y > -1 && place.right() < area.w + 1 &&
                    place.bottom() < area.h + 1);
        const auto overlaps = [&](Rect other) {
          return other.x < place.right() && place.x < other.right() && other.y < place.bottom() &&
                 place.y < other.bottom();
        };
        EXPECT_EQ(std::ranges::count_if(places, overlaps), 1);
      }
    }
  }
}

/// The boxes of a picture's triangles, in pixels: those with a corner of this colour, or else all of them.
std::vector<Rect> boxes_in(const Picture& picture, std::optional<Colour> colour = std::nullopt) {
  std::vector<Rect> boxes;
  for (std::size_t first = 0; first < picture.vertices.size(); first += 3) {
    const std::span corners(&picture.vertices[first], 3);
    if (colour && std::ranges::count(corners, *colour, &Vertex::colour) == 0) continue;
    const auto [left, right] = std::minmax({corners[0].at.x, corners[1].at.x, corners[2].at.x});
    const auto [top, bottom] = std::minmax({corners[0].at.y, corners[1].at.y, corners[2].at.y});
    if (left < right && top < bottom) boxes.push_back({left, top, right - left, bottom - top});
  }
  return boxes;
}

/// A versus board whose falling piece is an upright I with its lowest cell in this row.
rules::Board with_upright_i(int lowest) {
  rules::Board board = rules::Game(test::mode("versus"), {1, 2}).board();
  board.falling = {.piece = rules::Piece::I, .turns = 1, .pivot = {4, lowest}};
  board.falling->pivot.y += lowest - rules::kModernRotation.bottom(*board.falling);
  return board;
}

/// How many cells of an upright I are drawn inside `area`. Each has a bottom edge of its own.
std::size_t cells_of_i_in(const Canvas& canvas, Rect area) {
  std::set<float> bottoms;
  for (const Rect box : boxes_in(canvas.picture(), theme::kCells[1])) {
    if (box.y > area.y * canvas.scale() - 1) bottoms.insert(box.bottom());
  }
  if (bottoms.empty()) return 0;
  // A cut corner ends a little above its cell's edge.
  const float corner = (*bottoms.rbegin() - *bottoms.begin()) / 12;
  std::vector<float> edges;
  std::ranges::unique_copy(bottoms, std::back_inserter(edges),
                           [&](float a, float b) { return std::abs(a - b) < corner; });
  return edges.size();
}

TEST(Layout, APieceAboveALargeFieldIsSeenWhole) {
  test::HeadlessPlatform platform;
  Canvas canvas(platform);
  for (const Vec size : kWindowSizes) {
    for (const int lowest : {18, 19, 20, 23, 30}) {
      canvas.begin(size);
      rules::Board board = with_upright_i(lowest);
      board.next.clear();
      const Rect area = canvas.area().inset(2, 14);
      draw_player(canvas, area, {.board = &board}, test::mode("versus"), true, {});
      EXPECT_EQ(cells_of_i_in(canvas, area), 4U) << size.x << " wide, from row " << lowest;
    }
  }
}

TEST(Layout, APieceAboveASmallFieldIsSeenWholeInItsOwnPlace) {
  test::HeadlessPlatform platform;
  Canvas canvas(platform);
  for (const Vec size : kWindowSizes) {
    for (const int count : {1, 7, 99}) {
      for (const int lowest : {18, 19, 20}) {
        canvas.begin(size);
        const rules::Board board = with_upright_i(lowest);
        const Rect place = grid_of(canvas, {0, 0, 312, canvas.wide() ? 450.F : 113.F}, count).back();
        draw_small_player(canvas, place, {.board = &board}, false);
        EXPECT_EQ(cells_of_i_in(canvas, place), 4U) << size.x << " wide, " << count << ", row " << lowest;
      }
    }
  }
}

TEST(Layout, AWinnersSmallFieldIsMarkedFirst) {
  test::HeadlessPlatform platform;
  Canvas canvas(platform);
  canvas.begin({1280, 720});
  rules::Board board = with_upright_i(0);
  board.ending = rules::Ending::Survived;
  draw_small_player(canvas, grid_of(canvas, {0, 0, 312, 450}, 2).back(), {.name = "Ada", .board = &board},
                    false);
  EXPECT_THAT(text_in(canvas.picture()), testing::HasSubstr("#1"));
}

TEST(Words, OnlyWordsThatReadLeftwardsAreIsolated) {
  EXPECT_EQ(isolated("Ada 漢"), "Ada 漢");
  EXPECT_EQ(text::decode(isolated("אב 5")), (std::u32string{0x2068, U'א', U'ב', U' ', U'5', 0x2069}));
}

TEST(Layout, AClassicFieldKeepsNoRoomForRowsThatItLacks) {
  test::HeadlessPlatform platform;
  Canvas canvas(platform);
  canvas.begin({1280, 720});
  EXPECT_GT(draw_player(canvas, canvas.area(), {}, test::mode("classic"), true, {}).h,
            draw_player(canvas, canvas.area(), {}, test::mode("versus"), true, {}).h);
}

/// The boxes of all that is drawn over a field.
std::vector<Rect> boxes_over(const Canvas& canvas, Rect field) {
  const Rect inside = Rect{0, 0, field.w * canvas.scale(), field.h * canvas.scale()}
                          .moved(field.x * canvas.scale(), field.y * canvas.scale())
                          .inset(0.5F);
  std::vector<Rect> boxes = boxes_in(canvas.picture());
  std::erase_if(boxes, [&](Rect box) {
    return box.right() < inside.x || box.x > inside.right() || box.bottom() < inside.y ||
           box.y > inside.bottom();
  });
  return boxes;
}

TEST(Layout, NoLabelOrGarbageBarCoversASmallField) {
  use_language(locale::Language::English);
  test::HeadlessPlatform platform;
  Canvas canvas(platform);
  const auto draw = [&](Vec size, int count, const SeatView& seat) {
    canvas.begin(size);
    const Rect place = grid_of(canvas, {0, 0, 312, 450}, count).back();
    return boxes_over(canvas, draw_small_player(canvas, place, seat, false));
  };
  const rules::Board plain = with_upright_i(0);
  rules::Board threatened = plain;
  threatened.pending = {{.rows = 20}};
  rules::Board out = plain;
  out.ending = rules::Ending::ToppedOut;
  for (const Vec size : kWindowSizes) {
    for (const int count : {1, 7, 30, 99}) {
      const std::vector<Rect> bare = draw(size, count, {.board = &plain});
      EXPECT_EQ(draw(size, count, {.name = "Expert", .bot = true, .board = &threatened}), bare);
      EXPECT_THAT(boxes_in(canvas.picture(), theme::kDanger), testing::Not(IsEmpty()));
      if (count > 30) continue;
      EXPECT_THAT(text_in(canvas.picture()), testing::HasSubstr("BOT"));
      EXPECT_THAT(draw(size, count, {.name = "Ada", .board = &out, .place = 5}), testing::IsSubsetOf(bare));
      EXPECT_THAT(text_in(canvas.picture()), testing::HasSubstr("#5"));
    }
  }
}

TEST(Layout, HoldFirstIsSaidBesideTheField) {
  use_language(locale::Language::English);
  test::HeadlessPlatform platform;
  Canvas canvas(platform);
  const rules::Board board = with_upright_i(0);
  const auto draw = [&](Vec size, bool hold_first) {
    canvas.begin(size);
    return boxes_over(canvas, draw_player(canvas, canvas.area(), {.board = &board}, test::mode("versus"),
                                          false, {.hold_first = hold_first}));
  };
  for (const Vec size : kWindowSizes) {
    const std::vector<Rect> bare = draw(size, false);
    EXPECT_EQ(draw(size, true), bare);
    EXPECT_THAT(text_in(canvas.picture()), testing::HasSubstr("Hold first"));
  }
}

TEST(Text, WrapsBetweenWordsAndIdeographsButNotBeforeAFullStop) {
  test::HeadlessPlatform platform;
  Canvas canvas(platform);
  EXPECT_THAT(canvas.wrap("one two three\nfour", 40, 10), ElementsAre("one two", "three", "four"));
  EXPECT_THAT(canvas.wrap("一二三四。五", 40, 10), ElementsAre("一二三", "四。五"));
  EXPECT_THAT(canvas.wrap("abcdefghij", 40, 10), ElementsAre("abcdefgh", "ij"));
}

TEST(Text, TooLongALineIsCutShortAndBadBytesAreDrawnSafely) {
  test::HeadlessPlatform platform;
  Canvas canvas(platform);
  EXPECT_LE(canvas.text({0, 0, 30, 20},
                        "ab\xff"
                        "defghijk",
                        {.size = 10}),
            30);
  EXPECT_THAT(text_in(canvas.picture()),
              testing::AllOf(testing::StartsWith(" ab\uFFFD"), testing::EndsWith("…")));
}

TEST(Swipes, AreLongerThanFiftyUnitsAndTapsMoveTowardThemselves) {
  const rules::Board board = rules::Game(test::mode("classic"), {1, 2}).board();
  const auto stroke = [&](Vec from, Vec by) {
    return action_of_stroke(from, from + by, {0, 0, 240, 480}, board);
  };
  EXPECT_EQ(stroke({120, 200}, {-51, 30}), rules::Action::Anticlockwise);
  EXPECT_EQ(stroke({120, 200}, {151, -30}), rules::Action::Clockwise);
  EXPECT_EQ(stroke({120, 200}, {40, 51}), rules::Action::Drop);
  EXPECT_EQ(stroke({20, 200}, {0, 50}), std::nullopt);
  EXPECT_EQ(stroke({120, 200}, {0, -80}), std::nullopt);
  EXPECT_EQ(stroke({20, 400}, {2, 0}), rules::Action::Left);
  EXPECT_EQ(stroke({220, 400}, {}), rules::Action::Right);
  EXPECT_EQ(stroke({130, 400}, {}), std::nullopt);
  EXPECT_EQ(stroke({260, 200}, {0, 90}), std::nullopt);
}

TEST(Effects, ALockThatIsPredictedTwiceSoundsOnce) {
  rules::Game game(test::mode("classic"), {1, 2});
  const rules::Board before = game.board();
  game.apply(rules::Action::Drop);
  Effects effects;
  EXPECT_THAT(effects.observe(before, 0), IsEmpty());
  EXPECT_THAT(effects.observe(game.board(), 10), ElementsAre(Cue::Lock));
  EXPECT_THAT(effects.observe(before, 20), IsEmpty());
  EXPECT_THAT(effects.observe(game.board(), 30), IsEmpty());

  test::HeadlessPlatform platform;
  Canvas canvas(platform);
  EXPECT_FALSE(effects.draw(canvas, {0, 0, 240, 480}, 40, true));
  EXPECT_FALSE(effects.draw(canvas, {0, 0, 240, 480}, 1000, false));
  EXPECT_THAT(canvas.picture().vertices, IsEmpty());
  EXPECT_TRUE(effects.draw(canvas, {0, 0, 240, 480}, 40, false));
}

TEST(Effects, CallOutsNameWhatAClearAchieved) {
  use_language(locale::Language::English);
  EXPECT_THAT(call_outs_of({.rows = 2}), IsEmpty());
  EXPECT_THAT(call_outs_of({.rows = 4, .perfect = true}), ElementsAre("Perfect clear", "Quad"));
  EXPECT_THAT(call_outs_of({.rows = 2, .spin = rules::Spin::Full, .back_to_back = true, .combo = 3}),
              ElementsAre("T-spin double", "Back-to-back", "Combo 3"));
  EXPECT_THAT(call_outs_of({.rows = 4, .back_to_back = true}, 3), ElementsAre("Quad", "Back-to-back ×3"));
}

TEST(Effects, AClearSaysHowMuchGarbageItCancelled) {
  use_language(locale::Language::English);
  test::HeadlessPlatform platform;
  Canvas canvas(platform);
  rules::Board board = with_upright_i(0);
  board.cancelled = 5;
  Effects effects;
  effects.observe(board, 0);
  board.last_lock = {.placement = *board.falling, .clear = {.rows = 3}};
  ++board.locks;
  board.cancelled += 2;
  effects.observe(board, 10);
  effects.draw(canvas, {0, 0, 240, 480}, 20, true);
  EXPECT_EQ(text_in(canvas.picture()), " Cancelled 2");
}

TEST(Sounds, EachIsShortAudibleAndEndsWithoutAClick) {
  for (int cue = 0; cue <= static_cast<int>(Cue::Record); ++cue) {
    const std::vector<std::int16_t> samples = synthesize(static_cast<Cue>(cue));
    EXPECT_LT(samples.size(), kSampleRate * 3 / 2);
    EXPECT_GT(std::ranges::max(samples), 5000);
    EXPECT_LT(std::abs(samples.front()) + std::abs(samples.back()), 50);
  }
}

}  // namespace
}  // namespace tenwide::ui
