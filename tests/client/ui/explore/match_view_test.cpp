// What a player sees of a match, with the real hall on a simulated clock.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>

#include "client/ui/screens/match_events.hpp"
#include "client/ui/screens/match_layout.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/bot/bot.hpp"
#include "tests/client/ui/explore/user.hpp"
#include "tests/client/ui/player.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::explore {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Ada is at the window, and hosts the room.
class MatchView : public testing::Test {
 protected:
  void pass(Millis duration) {
    for (; duration > 0; duration -= 20) user.wait(20);
  }
  bool until(const std::function<bool()>& condition) {
    for (int steps = 0; steps < 200 && !condition(); ++steps) user.wait(100);
    return condition();
  }
  bool reaches(std::string_view phase) {
    return until([&] { return user.place().phase == phase; });
  }
  [[nodiscard]] std::string text() const { return ui::text_in(user.app().picture()); }
  [[nodiscard]] const client::Model& model() const { return user.session()->model(); }
  [[nodiscard]] auto heard(ui::Cue cue) const {
    return std::ranges::count(user.platform.sounds, static_cast<int>(cue));
  }

  void press(std::string_view label) {
    const auto& elements = user.app().elements();
    const auto found = std::ranges::find_if(elements, [&](const ui::Element& element) {
      return element.label == label && element.role == ui::Element::Role::Button;
    });
    ASSERT_NE(found, elements.end()) << label << " in " << text();
    const ui::Vec centre = found->bounds.centre() * (1 / user.app().gui().canvas.scale());
    user.drag(centre, centre);
    pass(200);
  }

  void gather(std::size_t guests, const pb::RoomRules& rules = {}) {
    pass(300);
    user.tap(Key::Escape);
    ui::enter_room(user.app().context(), [&](client::Session& session) {
      session.create_room("Loft", {"versus"}, 8, false, rules);
    });
    ASSERT_TRUE(reaches("page"));
    for (std::size_t guest = 0; guest < guests; ++guest) {
      others.push_back(&user.world.dedicated.add(std::array{"Bob", "Cat", "Dan"}[guest], {.delay = 0}));
      others.back()->session.join_room("Loft");
      pass(200);
    }
  }
  void start() {
    for (test::FakeClient* other : others) other->session.set_ready(true);
    user.session()->set_ready(true);
    ASSERT_TRUE(reaches("match"));
    pass(200);
  }

  /// Returns as soon as the window has heard of it.
  void attack_by(test::FakeClient& player) {
    const std::size_t before = model().table->attacks.size();
    const int sent = player.board().sent;
    for (int piece = 0; piece < 60 && player.board().sent == sent; ++piece) {
      const auto move = bot::choose_move(bot::Level::Expert, player.board());
      for (const rules::Action action : move.value().actions) player.act({action});
      user.wait(player.board().sent == sent ? 140 : 0);
    }
    for (int frame = 0; frame < 20 && model().table->attacks.size() == before; ++frame) pass(20);
    ASSERT_GT(model().table->attacks.size(), before);
  }

  /// Where the leftmost thing in this colour is, in pixels.
  [[nodiscard]] float leftmost(ui::Colour colour) const {
    float least = user.platform.pixels.x;
    for (const ui::Vertex& vertex : user.app().picture().vertices) {
      if (vertex.colour == colour) least = std::min(least, vertex.at.x);
    }
    return least;
  }

  User user{1};
  std::vector<test::FakeClient*> others;
};

TEST_F(MatchView, AHoldInTheCountdownActsOnTheFirstPieceOfEachMatch) {
  user.open(User::online());
  gather(1);
  for (int match = 0; match < 2; ++match) {
    others[0]->session.set_ready(true);
    user.session()->set_ready(true);
    ASSERT_TRUE(reaches("countdown"));
    user.tap(client::Command::Hold);
    ASSERT_TRUE(reaches("match"));
    pass(200);
    EXPECT_EQ(model().table->seats[*model().table->own_seat].board->held, others[0]->board().falling->piece);
    user.tap(client::Command::Drop);
    pass(200);
    others[0]->session.resign();
    ASSERT_TRUE(reaches("results"));
    EXPECT_THAT(text(), HasSubstr("Your KPP: 2.00"));
  }
}

TEST_F(MatchView, TheCountdownIntroducesTeamsAndHandicapsAndShowsThePiecesThatAreThenDealt) {
  pb::RoomRules rules;
  rules.set_teams(2);
  rules.set_first_to(2);
  rules.set_previews(2);
  rules.set_no_hold(true);
  gather(0, rules);
  user.session()->hold_start(true);
  pb::Handicap handicap;
  handicap.set_rows(3);
  user.session()->set_handicap(model().room->own_member, handicap);
  test::FakeClient& bob = user.world.dedicated.add("Bob", {.delay = 0});
  bob.session.join_room("Loft", true);
  pass(300);
  user.session()->start_match();
  ASSERT_TRUE(reaches("countdown"));
  EXPECT_THAT(text(), AllOf(HasSubstr("First to 2 Blue team Ada Handicap vs Red team Bob"),
                            Not(HasSubstr("Hold")), Not(HasSubstr("Match point"))));
  const rules::Board shown = *ui::scene_before_match(model()).opening;
  ASSERT_TRUE(until([&] { return user.session()->own_board() != nullptr; }));
  EXPECT_EQ(shown.falling->piece, user.session()->own_board()->falling->piece);
  EXPECT_EQ(shown.next, user.session()->own_board()->next);
  EXPECT_EQ(shown.next.size(), 2U);

  user.session()->hold_start(false);
  user.tap(Key::Left);
  bob.act({rules::Action::Left});
  pass(200);
  bob.session.resign();
  ASSERT_TRUE(reaches("results"));
  ASSERT_TRUE(reaches("countdown"));
  EXPECT_THAT(text(), HasSubstr("1 – 0  ·  Match point"));
}

TEST_F(MatchView, AQueuedMemberWatchesTheCountdownAndDoesNotSteer) {
  pb::RoomRules rules;
  rules.set_winner_stays(true);
  gather(2, rules);
  start();
  user.tap(Key::Left);
  pass(200);
  others[0]->act({rules::Action::Left});
  user.session()->resign();
  ASSERT_TRUE(reaches("results"));
  ASSERT_TRUE(reaches("countdown"));
  EXPECT_THAT(text(), AllOf(HasSubstr("Bob vs Cat"), Not(HasSubstr("Ada"))));
  EXPECT_FALSE(user.app().context().top().playing());
}

TEST_F(MatchView, AnAttackFliesFromItsSenderAndItsVictimIsToldWhoKnockedThemOut) {
  gather(1);
  start();
  attack_by(*others[0]);
  pass(40);
  const float set_out = leftmost(ui::theme::kDanger);
  pass(300);
  EXPECT_GT(set_out, user.platform.pixels.x * 0.65F);
  EXPECT_LT(leftmost(ui::theme::kDanger), user.platform.pixels.x * 0.6F);
  EXPECT_EQ(heard(ui::Cue::Incoming), 1);

  pass(1000);
  ASSERT_TRUE(until([&] {
    user.tap(Key::Space);
    return model().table->result.has_value();
  }));
  pass(40);
  EXPECT_THAT(text(), AllOf(HasSubstr("Bob knocked out Ada"), HasSubstr("K.O. by Bob")));
  EXPECT_EQ(heard(ui::Cue::Danger), 1);
}

TEST_F(MatchView, WithReducedMotionAnAttackIsShownAtOnceWhereItLands) {
  user.app().context().settings().reduced_motion = true;
  gather(1);
  start();
  attack_by(*others[0]);
  pass(40);
  const float shown_at = leftmost(ui::theme::kDanger);
  EXPECT_LT(shown_at, user.platform.pixels.x / 2);
  pass(300);
  EXPECT_EQ(leftmost(ui::theme::kDanger), shown_at);
}

TEST_F(MatchView, ATargetIsChosenByKeyOrPointerAmongLivingOpponents) {
  pb::RoomRules rules;
  rules.set_targeting(pb::TARGETING_CHOSEN);
  gather(3, rules);
  start();
  EXPECT_THAT(text(), HasSubstr("Press V or click"));
  user.tap(Key::V);
  pass(40);
  EXPECT_THAT(text(), HasSubstr("Target: Bob"));
  press("Attack Dan");
  EXPECT_THAT(text(), HasSubstr("Target: Dan"));
  others[0]->session.resign();
  pass(300);
  user.tap(Key::V);
  pass(40);
  EXPECT_THAT(text(), AllOf(HasSubstr("Target: Cat"), HasSubstr("Bob is out")));

  user.app().context().settings().bindings.bind(client::Command::Drop, Key::V);
  user.tap(Key::V);
  pass(40);
  EXPECT_EQ(user.session()->own_board()->locks, 1);
  EXPECT_THAT(text(), AllOf(HasSubstr("Target: Cat"), Not(HasSubstr("Press V"))));
  others[2]->session.resign();
  pass(300);
  EXPECT_THAT(text(), Not(HasSubstr("Target")));
}

TEST_F(MatchView, APhoneChatsByItsButtonsAndKeepsTheMessageInView) {
  user.platform.touch = true;
  user.resize({360, 640});
  user.app().context().settings().touch.scheme = client::TouchScheme::Buttons;
  gather(1);
  start();
  press("Chat");
  user.type("hello");
  press("Send");
  press("Back");
  pass(12'000);
  EXPECT_EQ(others[0]->model().room->chat.size(), 1U);
  EXPECT_THAT(text(), AllOf(HasSubstr("Ada: hello"), HasSubstr("APM")));
  EXPECT_TRUE(user.app().context().top().playing());
}

TEST_F(MatchView, TheHostIsAskedBeforeEndingAMatch) {
  gather(1);
  start();
  for (const char* label : {"Menu", "End the match", "Keep playing"}) press(label);
  EXPECT_FALSE(model().table->result);
  for (const char* label : {"Menu", "End the match", "End the match"}) press(label);
  ASSERT_TRUE(model().table->result);
  EXPECT_TRUE(model().table->result->stopped());
}

TEST_F(MatchView, ARatedSetShowsRatingsAndSaysThatLeavingLosesIt) {
  pass(300);
  user.tap(Key::Escape);
  user.world.dedicated.add("Bob", {.delay = 0}).session.quick_match();
  ui::enter_room(user.app().context(), [](client::Session& session) { session.quick_match(); });
  ASSERT_TRUE(reaches("countdown"));
  // Newcomers have no rating.
  EXPECT_THAT(text(), Not(HasSubstr("Rating")));
  pb::ServerMessage rated;
  *rated.mutable_room() = model().room->state;
  rated.mutable_room()->mutable_members(0)->set_rating(1620);
  user.session()->receive(rated);
  pass(100);
  EXPECT_THAT(text(), HasSubstr("Rating 1620"));
  ASSERT_TRUE(reaches("match"));
  press("Menu");
  EXPECT_THAT(text(), AllOf(HasSubstr("This set is rated."), Not(HasSubstr("End the match"))));
}

TEST_F(MatchView, AReplayShowsTeamsHandicapsAndRules) {
  pb::RoomRules rules;
  rules.set_teams(2);
  rules.set_no_hold(true);
  gather(1, rules);
  pb::Handicap handicap;
  handicap.set_send_percent(50);
  user.session()->set_handicap(model().room->own_member, handicap);
  start();
  others[0]->session.resign();
  ASSERT_TRUE(
      until([&] { return model().table->saving && model().table->saving->state() == pb::Saving::SAVED; }));
  user.app().context().push(ui::replay_screen_of_game(model().table->game_id));
  ASSERT_TRUE(until([&] { return user.place().screen == "replay"; }));
  for (const ui::Vec pixels : {ui::Vec{1280, 720}, {360, 640}}) {
    user.resize(pixels);
    pass(40);
    EXPECT_THAT(text(), AllOf(HasSubstr("Red team"), HasSubstr("No hold"), HasSubstr("Ada: Sends 50%")));
  }
}

TEST(MatchEvents, WithoutWordOfAttacksTheyAreReadFromTheBoards) {
  std::array<rules::Board, 3> boards;
  ui::Scene scene;
  for (const rules::Board& board : boards) scene.seats.push_back({.board = &board});
  ui::MatchEvents events;
  boards[1].risen = 9;
  EXPECT_FALSE(events.observe(scene, 1, 0).attacked);
  boards[2].sent = 4;
  boards[1].pending = {{.rows = 4}};
  EXPECT_TRUE(events.observe(scene, 1, 10).attacked);
  EXPECT_THAT(events.strikes(), testing::ElementsAre(testing::FieldsAre(2U, 1U, 4, 10)));
  // Rows that rise or are cancelled are not new, and rows that nobody has sent have no sender.
  boards[1].pending = {};
  boards[1].risen = 12;
  boards[1].cancelled = 1;
  boards[0].pending = {{.rows = 2}};
  EXPECT_FALSE(events.observe(scene, 1, 5000).attacked);
  EXPECT_THAT(events.strikes(), testing::ElementsAre(testing::FieldsAre(std::nullopt, 0U, 2, 5000)));
}

/// Every part that has a place, with the large field first.
std::vector<ui::Rect> parts_of(const ui::MatchLayout& layout) {
  const ui::SeatPanel& large = layout.panels.back();
  const ui::CompactLayout& own = large.parts;
  std::vector parts{large.compact ? own.field : own.whole,
                    own.hold,
                    own.next,
                    own.statistics,
                    own.menu,
                    layout.score,
                    layout.notes,
                    layout.hint,
                    layout.status,
                    layout.chat};
  if (layout.panels.size() > 1) parts.push_back(layout.panels.front().parts.whole);
  parts.insert(parts.end(), layout.small.begin(), layout.small.end());
  std::erase(parts, ui::Rect{});
  return parts;
}

void expect_apart(const std::vector<ui::Rect>& parts, ui::Rect area) {
  for (auto part = parts.begin(); part != parts.end(); ++part) {
    const auto overlaps = [&](ui::Rect other) {
      return std::min(part->right(), other.right()) > std::max(part->x, other.x) + 1 &&
             std::min(part->bottom(), other.bottom()) > std::max(part->y, other.y) + 1;
    };
    ASSERT_TRUE(area.inset(-1).contains({part->x, part->y}) &&
                area.inset(-1).contains({part->right(), part->bottom()}));
    ASSERT_TRUE(std::none_of(parts.begin(), part, overlaps)) << part - parts.begin();
  }
}

TEST(MatchLayout, EverySeatHasAPlaceAndNothingOverlaps) {
  test::HeadlessPlatform platform;
  ui::Canvas canvas(platform);
  pb::RoomRules rules;
  rules.set_first_to(3);
  rules.set_targeting(pb::TARGETING_CHOSEN);
  for (const ui::Vec pixels :
       {ui::Vec{320, 480}, {360, 640}, {360, 540}, {1170, 2532}, {844, 390}, {600, 480}, {1280, 720}}) {
    for (const unsigned seats : {2, 3, 4, 8, 100}) {
      for (const int variant : {0, 1, 2, 3, 4, 5, 6, 7}) {
        const bool touch = (variant & 1) != 0;
        const bool own = (variant & 2) != 0;
        const unsigned teams = (variant & 4) != 0 ? 2 : 0;
        SCOPED_TRACE(testing::Message() << pixels.x << " wide, " << seats << " seats, variant " << variant);
        canvas.begin(pixels, {.touch = touch});
        ui::Scene scene{.ruleset = test::mode(teams > 0 ? "classic" : "versus"),
                        .room_rules = &rules,
                        .before_start = true};
        for (unsigned seat = 0; seat < seats; ++seat)
          scene.seats.push_back({.own = own && seat == 0, .team = teams > 0 ? 1 + seat % teams : 0});
        const ui::Rect area = canvas.area().inset(4, 3);
        const ui::MatchLayout layout =
            ui::lay_out_match(canvas, area, scene, 0, {.buttons = own && (touch || !canvas.wide())});
        const std::vector<ui::Rect> parts = parts_of(layout);
        EXPECT_GT(parts.front().h, area.h * 0.55F);
        EXPECT_GE(std::ranges::count_if(layout.small, [](ui::Rect place) { return place.w > 0; }) +
                      std::ssize(layout.panels),
                  seats);
        expect_apart(parts, area);
      }
    }
  }
}

TEST(MatchLayout, TheLastOfACrowdGetItsRoom) {
  test::HeadlessPlatform platform;
  ui::Canvas canvas(platform);
  canvas.begin({1280, 720});
  std::vector<rules::Board> boards(100);
  ui::Scene scene{.ruleset = test::mode("versus")};
  for (const rules::Board& board : boards)
    scene.seats.push_back({.own = scene.seats.empty(), .board = &board});
  const auto second_place = [&] { return ui::lay_out_match(canvas, canvas.area(), scene, 0, {}).small[1]; };
  std::vector moves{second_place()};
  for (std::size_t seat = 99; seat > 1; --seat) {
    boards[seat].ending = rules::Ending::ToppedOut;
    boards[seat].time = static_cast<Millis>(1000 - seat);
    if (second_place() != moves.back()) moves.push_back(second_place());
  }
  ASSERT_EQ(moves.size(), 3U);
  EXPECT_GT(moves.back().w, 3 * moves.front().w);
}

}  // namespace
}  // namespace tenwide::explore
