#include <gmock/gmock.h>

#include <array>

#include "client/native/network.hpp"
#include "client/ui/paint/compact_seat.hpp"
#include "client/ui/screens/touch_input.hpp"
#include "tests/client/ui/player.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::ui {
namespace {

using client::TouchScheme;
using rules::Action;

/// Fingers on a game with no server, with the time passed in.
struct Thumbs {
  explicit Thumbs(TouchScheme scheme) : settings{.scheme = scheme} {
    if (scheme != TouchScheme::Buttons) return;
    surface.buttons = touch_buttons({0, 500, 150, 100}, {170, 500, 150, 100}, rules::kModernActions, false);
  }

  bool send(InputEvent::Kind kind, int finger, Vec at, Millis when) {
    return input.take({.kind = kind, .at = at, .finger = finger}, surface, active, when);
  }
  bool down(int finger, Vec at, Millis when) { return send(InputEvent::Kind::PointerDown, finger, at, when); }
  bool move(int finger, Vec at, Millis when) { return send(InputEvent::Kind::PointerMove, finger, at, when); }
  bool up(int finger, Vec at, Millis when) { return send(InputEvent::Kind::PointerUp, finger, at, when); }

  [[nodiscard]] Vec on(Action action) const {
    return std::ranges::find(surface.buttons, action, &TouchButton::action)->rect.centre();
  }
  int column_at(Millis when) {
    handling.advance_to(when);
    return game.board_at(when)->falling->pivot.x;
  }

  client::HandlingPreview game{test::mode("marathon"), {1, 2}, 0};
  client::Bindings bindings;
  client::Timing timing{.repeat_delay = 200, .repeat_interval = 50};
  client::Handling handling{game, bindings, timing, 0};
  client::TouchSettings settings;
  TouchInput input{game, handling, settings};
  TouchSurface surface{.field = {0, 0, 240, 480}, .middle = 160, .column = 24, .widgets = {{260, 0, 60, 40}}};
  bool active = true;
};

TEST(TouchInput, ADragAgainstTheWallComesBackAtOnce) {
  Thumbs thumbs(TouchScheme::Gestures);
  thumbs.down(1, {310, 300}, 0);
  thumbs.move(1, {22, 300}, 200);
  const int at_wall = thumbs.column_at(200);
  EXPECT_LE(at_wall, 1);
  thumbs.move(1, {46, 300}, 300);
  EXPECT_EQ(thumbs.column_at(300), at_wall + 1);
}

TEST(TouchInput, ADragCountsAsOneKeyThatIsHeldInEachDirection) {
  struct KeyedGame : client::HandlingPreview {
    using HandlingPreview::HandlingPreview;
    void act(Action action, Millis when, rules::Keying keying) override {
      keys += keying == rules::Keying::Press ? 'P' : 'r';
      HandlingPreview::act(action, when, keying);
    }
    std::string keys;
  } game{test::mode("marathon"), {1, 2}, 0};
  const Thumbs thumbs(TouchScheme::Gestures);
  client::Handling handling{game, thumbs.bindings, thumbs.timing, 0};
  TouchInput input{game, handling, thumbs.settings};
  using enum InputEvent::Kind;
  input.take({.kind = PointerDown, .at = {200, 300}, .finger = 1}, thumbs.surface, true, 0);
  input.take({.kind = PointerMove, .at = {128, 300}, .finger = 1}, thumbs.surface, true, 200);
  input.take({.kind = PointerMove, .at = {176, 300}, .finger = 1}, thumbs.surface, true, 400);
  EXPECT_EQ(game.keys, "PrrPr");
}

TEST(TouchInput, AFlickCountsByItsOwnTimesHoweverLateItsEventsCome) {
  using enum InputEvent::Kind;
  Thumbs thumbs(TouchScheme::Gestures);
  thumbs.input.take({.kind = PointerDown, .at = {100, 100}, .finger = 1, .when = 0}, thumbs.surface, true, 0);
  thumbs.input.take({.kind = PointerUp, .at = {100, 160}, .finger = 1, .when = 50}, thumbs.surface, true,
                    400);
  EXPECT_EQ(thumbs.game.board().locks, 1);
}

TEST(TouchInput, AButtonRepeatsWithThePlayersTimingWhileAnotherFingerActs) {
  Thumbs thumbs(TouchScheme::Buttons);
  thumbs.down(1, thumbs.on(Action::Right), 0);
  EXPECT_EQ(thumbs.column_at(199), 5);
  EXPECT_EQ(thumbs.column_at(200), 6);
  thumbs.down(2, thumbs.on(Action::Hold), 210);
  thumbs.up(2, thumbs.on(Action::Hold), 220);
  EXPECT_TRUE(thumbs.game.board().held);
  EXPECT_EQ(thumbs.column_at(250), 5);
  thumbs.send(InputEvent::Kind::PointerCancel, 1, {}, 260);
  EXPECT_EQ(thumbs.column_at(900), 5);
}

TEST(TouchInput, AThumbSlidesBetweenTheArrowsButNeverOntoADrop) {
  Thumbs thumbs(TouchScheme::Buttons);
  thumbs.down(1, thumbs.on(Action::Left), 0);
  EXPECT_EQ(thumbs.column_at(10), 3);
  thumbs.move(1, thumbs.on(Action::Right), 20);
  EXPECT_EQ(thumbs.column_at(30), 4);
  thumbs.move(1, thumbs.on(Action::Drop), 40);
  EXPECT_EQ(thumbs.column_at(220), 5);
  thumbs.up(1, thumbs.on(Action::Drop), 230);
  EXPECT_EQ(thumbs.column_at(900), 5);
  EXPECT_EQ(thumbs.game.board().locks, 0);
}

TEST(TouchInput, AButtonStaysDownUntilItsLastFingerLifts) {
  Thumbs thumbs(TouchScheme::Buttons);
  thumbs.down(1, thumbs.on(Action::Left), 0);
  thumbs.down(2, thumbs.on(Action::Left), 10);
  thumbs.up(1, thumbs.on(Action::Left), 20);
  EXPECT_EQ(thumbs.column_at(200), 2);
  thumbs.input.let_go(210);
  EXPECT_EQ(thumbs.column_at(900), 2);
  EXPECT_TRUE(thumbs.up(2, {}, 900));
}

TEST(TouchInput, FingersReachAWidgetButNotWhatComesUpUnderThemAfterAGame) {
  Thumbs thumbs(TouchScheme::Gestures);
  EXPECT_FALSE(thumbs.down(1, {280, 20}, 0));
  EXPECT_FALSE(thumbs.up(1, {280, 20}, 10));
  thumbs.active = false;
  thumbs.input.ignore_until(900);
  for (Millis when = 700; when < 2000; when += 200) {
    EXPECT_TRUE(thumbs.down(1, {100, 300}, when));
    EXPECT_TRUE(thumbs.up(1, {100, 400}, when + 50));
  }
  EXPECT_FALSE(thumbs.down(1, {100, 300}, 2300));
  EXPECT_EQ(thumbs.game.board().locks, 0);
}

TEST(TouchButtons, AreOnlyForWhatTheModeAllowsAndChangeSidesForTheLeftHanded) {
  const auto buttons = touch_buttons({0, 0, 150, 100}, {170, 0, 150, 100}, rules::kClassicActions, true);
  EXPECT_EQ(buttons.size(), 6U);
  EXPECT_EQ(button_under(buttons, {180, 10}), Action::Left);
  EXPECT_EQ(button_under(buttons, {5, 110}), Action::Drop);
  EXPECT_EQ(button_under(buttons, {100, -40}), std::nullopt);
}

TEST(CompactLayout, TheFieldFillsAPhoneAndNoPartsOverlap) {
  test::HeadlessPlatform platform;
  Canvas canvas(platform);
  for (const Vec pixels : {Vec{360, 640}, {640, 360}, {390, 844}, {1170, 2532}, {768, 1024}, {320, 480}}) {
    canvas.begin(pixels);
    const Rect area = canvas.area();
    for (const rules::SharedRuleset& ruleset : modes::built_in().all()) {
      for (const bool duel : {false, true}) {
        SCOPED_TRACE(fmt::format("{} at {} by {}, duel {}", ruleset->id.key, pixels.x, pixels.y, duel));
        const CompactLayout layout = compact_layout(canvas, area, *ruleset, {.menu = true, .meter = duel});
        EXPECT_TRUE(layout.field.w > 0.74F * area.w || layout.field.h > 0.85F * area.h);
        const std::array parts{layout.field, layout.hold, layout.next, layout.menu, layout.statistics};
        for (auto part = parts.begin(); part != parts.end(); ++part) {
          EXPECT_TRUE(area.inset(-1).contains({part->x, part->y}) &&
                      area.inset(-1).contains({part->right(), part->bottom()}));
          for (auto other = parts.begin(); other != part; ++other) {
            EXPECT_FALSE(std::min(part->right(), other->right()) > std::max(part->x, other->x) &&
                         std::min(part->bottom(), other->bottom()) > std::max(part->y, other->y));
          }
        }
      }
    }
  }
}

/// Someone whose window is a phone, on which a unit is a pixel.
struct PhonePlayer : Player {
  explicit PhonePlayer(const LaunchOptions& launch) {
    platform.touch = true;
    platform.pixels = {320, 570};
    open(launch);
  }

  /// At one instant, so that a slow machine does not change what it means.
  void stroke(Vec from, Vec to) {
    const Millis now = client::steady_now();
    app().handle({.kind = InputEvent::Kind::PointerDown, .at = from, .finger = 3}, now);
    app().handle({.kind = InputEvent::Kind::PointerUp, .at = to, .finger = 3}, now);
  }

  void press(std::string_view key, int index = 0) {
    text();
    const Vec at = pixels_of(app().gui().place_of({key, index}).value().centre());
    stroke(at, at);
  }
};

TEST(Phone, TheFirstRunTeachesTouchAndNoKeys) {
  PhonePlayer player({});
  EXPECT_THAT(player.text(), testing::AllOf(testing::HasSubstr("Flick down to drop"),
                                            testing::Not(testing::HasSubstr("Space"))));
  player.click("scheme");
  player.press("continue");
  player.open();
  EXPECT_EQ(player.screen(), "title");
  EXPECT_EQ(player.settings().touch.scheme, TouchScheme::Buttons);
}

TEST(Phone, TheLessonCanBeTakenByGesturesAlone) {
  using enum InputEvent::Kind;
  PhonePlayer player({});
  player.press("lesson");
  const auto step = [&](std::string_view asked, Vec from, Vec to) {
    EXPECT_THAT(player.text(), testing::HasSubstr(asked));
    player.stroke(from, to);
  };
  step("Drag to move", {300, 450}, {20, 450});
  step("Tap left or right to turn", {260, 450}, {260, 450});
  EXPECT_THAT(player.text(), testing::HasSubstr("Drag down to lower"));
  const Millis now = client::steady_now();
  for (int tenth = 0; tenth <= 20; ++tenth) {
    const InputEvent::Kind later = tenth < 20 ? PointerMove : PointerUp;
    player.app().handle({.kind = tenth == 0 ? PointerDown : later,
                         .at = {100, 250 + 10 * static_cast<float>(tenth)},
                         .finger = 3,
                         .when = now + Millis{100} * (tenth - 20)},
                        now);
  }
  step("Bring it over the outline", {300, 450}, {20, 450});
  step("Flick down to drop", {100, 300}, {100, 400});
  step("Clear a line", {20, 450}, {300, 450});
  step("Clear a line", {100, 300}, {100, 400});
  step("Flick up to hold", {100, 400}, {100, 300});
  step("Four at once", {260, 450}, {260, 450});
  step("Four at once", {20, 450}, {300, 450});
  step("Four at once", {100, 300}, {100, 400});
  EXPECT_TRUE(player.sees("You are ready"));
}

TEST(Phone, EachSchemePlaysAGameThatAFingerCanPauseAndLeave) {
  PhonePlayer player({.mode = rules::ModeId{"classic"}});
  ASSERT_TRUE(player.plays());
  player.text();
  const int column = player.board().falling->pivot.x;
  player.stroke({300, 400}, {245, 400});
  EXPECT_EQ(player.board().falling->pivot.x, column - 2);
  player.stroke({300, 300}, {300, 400});
  EXPECT_EQ(player.board().locks, 1);

  player.settings().touch.scheme = TouchScheme::Buttons;
  ASSERT_TRUE(player.plays());
  player.press("control", 5);
  EXPECT_EQ(player.board().locks, 2);
  EXPECT_FALSE(player.has("control", 6));

  player.settings().touch.scheme = TouchScheme::Swipes;
  ASSERT_TRUE(player.plays());
  player.text();
  EXPECT_TRUE(player.has("leaderboard"));
  player.stroke({100, 200}, {100, 260});
  EXPECT_EQ(player.board().locks, 3);

  player.press("menu");
  EXPECT_TRUE(player.sees("Paused"));
  player.press("leave");
  EXPECT_TRUE(player.reaches("title"));
}

TEST(Phone, AFingerCountsInAMatch) {
  PhonePlayer player({});
  player.press("continue");
  player.press("bot");
  player.click("start");
  ASSERT_TRUE(player.plays());
  player.text();
  player.stroke({100, 300}, {100, 400});
  EXPECT_EQ(player.board().locks, 1);
  player.press("menu");
  EXPECT_TRUE(player.sees("Leave the room"));
}

}  // namespace
}  // namespace tenwide::ui
