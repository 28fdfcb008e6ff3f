#include <gmock/gmock.h>

#include <algorithm>

#include "client/ui/paint/seat_view.hpp"
#include "client/ui/paint/widgets.hpp"
#include "tests/support/headless_platform.hpp"

namespace tenwide::ui {
namespace {

/// Rows every 40 units, in an area from 100 to 300, over one button. A unit is a pixel.
class LongList : public testing::Test {
 protected:
  static constexpr Rect kArea{10, 100, 280, 200};

  LongList() {
    canvas.set_recorder(&recorder);
    pass({});
  }

  void pass(Gesture gesture) {
    for (Gesture each : {std::move(gesture), Gesture{}}) {
      canvas.begin(kPanelSize);
      gui.begin(std::move(each), focus, now);
      for (const auto [index, rect] : list.lay_out(gui, kArea, count, 36)) {
        if (button(gui, "row", rect, "Row " + std::to_string(index))) pressed.push_back(index);
        top = rect.y - 40.0 * index;
      }
      if (with_button) button(gui, "under", {10, 310, 280, 30}, "Under");
      focus = gui.end();
    }
  }

  void put_down(Vec at) {
    gui.put_down(at, true, now);
    pass({Gesture::Kind::Press});
  }
  void move(Vec to, Millis taking) {
    gui.pointer_state().move(to, now += taking);
    pass({});
  }
  void lift() {
    gui.pointer_state().lift();
    pass({Gesture::Kind::Release});
    gui.pointer_state().withdraw();
  }
  void wait(Millis duration) {
    for (const Millis end = now + duration; now < end; now += 50) pass({});
  }
  [[nodiscard]] double scrolled() const { return kArea.y - top; }

  test::HeadlessPlatform platform;
  Canvas canvas{platform};
  ElementRecorder recorder;
  Gui gui{canvas};
  ScrollList list;
  WidgetId focus;
  Millis now = 0;
  int count = 1000;
  bool with_button = true;
  double top = 0;
  std::vector<int> pressed;
};

TEST_F(LongList, FollowsAFingerAndADragPressesNothing) {
  put_down({100, 250});
  move({100, 142}, 500);
  move({100, 142}, 500);
  lift();
  wait(500);
  EXPECT_EQ(scrolled(), 100);  // The first 8 units could have been a tap.
  put_down({100, 150});
  move({200, 150}, 100);
  lift();
  EXPECT_THAT(pressed, testing::IsEmpty());

  put_down({100, 150});
  move({103, 154}, 50);
  lift();
  EXPECT_THAT(pressed, testing::ElementsAre(3));
}

TEST_F(LongList, GlidesAfterAFlickUntilItSlowsOrIsTouched) {
  const auto flick = [&] {
    put_down({100, 280});
    for (const float y : {240.F, 200.F, 160.F}) move({100, y}, 20);
    lift();
    wait(200);
  };
  flick();
  EXPECT_GT(scrolled(), 250);
  EXPECT_TRUE(gui.moving());
  put_down({100, 200});
  lift();
  const double stopped = scrolled();
  wait(200);
  EXPECT_EQ(scrolled(), stopped);
  EXPECT_THAT(pressed, testing::IsEmpty());

  flick();
  wait(3000);
  EXPECT_FALSE(gui.moving());
  EXPECT_NEAR(scrolled() - stopped, 750, 30);
}

TEST_F(LongList, NeitherShowsNorPressesWhatIsScrolledAway) {
  with_button = false;
  pass({.kind = Gesture::Kind::Scroll, .notches = -2});
  EXPECT_EQ(scrolled(), 96);
  const auto [highest, lowest] =
      std::ranges::minmax(canvas.picture().vertices, {}, [](const Vertex& corner) { return corner.at.y; });
  EXPECT_GE(highest.at.y, kArea.y - 3);
  EXPECT_LE(lowest.at.y, kArea.bottom() + 3);
  put_down({100, 330});
  lift();
  EXPECT_THAT(pressed, testing::IsEmpty());
}

TEST_F(LongList, TheKeysKeepTheFocusInViewAndLeaveAtTheEnd) {
  count = 20;
  for (int index = 1; index < count; ++index) {
    pass({Gesture::Kind::Down});
    ASSERT_EQ(focus, (WidgetId{"row", index}));
    EXPECT_EQ(gui.place_of(focus).value().h, 36);
  }
  pass({Gesture::Kind::PageUp});
  EXPECT_TRUE(focus.key == "row" && gui.place_of(focus).has_value());
  while (focus.key == "row") pass({Gesture::Kind::Down});
  EXPECT_EQ(focus.key, "under");
  EXPECT_EQ(scrolled(), 596);
}

TEST_F(LongList, AWindowWithNoRoomIsStillLaidOut) {
  // As when a phone on its side shows its keyboard.
  canvas.begin({640, 120});
  gui.begin({}, focus);
  EXPECT_EQ(grid_of(canvas, canvas.area(), 3).size(), 3U);
  EXPECT_EQ(list.lay_out(gui, {0, 0, 100, -20}, 3, 36).slots.size(), 3U);
}

TEST_F(LongList, AScreenReaderCanReachEveryRow) {
  count = 10'000'000;
  const auto element = [&](std::string_view id) {
    const std::vector<Element> all = recorder.outline("s").elements;
    const auto found = std::ranges::find(all, id, &Element::id);
    return found == all.end() ? Element{} : *found;
  };
  pass({});
  EXPECT_EQ(element("s.row:8").label, "Row 8");
  EXPECT_FALSE(element("s.row:8").in_view);
  pass({.kind = Gesture::Kind::Focus, .target = {"row", 8}});
  EXPECT_EQ(element("s.row:8").bounds, (Rect{10, 264, 280, 36}));
  pass({.kind = Gesture::Kind::SetValue, .target = {"scroll"}, .value = element("s.scroll").most});
  EXPECT_EQ(element("s.row:9999999").bounds, (Rect{10, 264, 280, 36}));
}

}  // namespace
}  // namespace tenwide::ui
