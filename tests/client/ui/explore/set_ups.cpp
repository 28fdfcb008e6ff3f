#include "tests/client/ui/explore/set_ups.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "client/ui/screens/link.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/bot/bot.hpp"
#include "tests/client/ui/explore/moderated_world.hpp"
#include "tests/client/ui/explore/situations.hpp"
#include "tests/support/bot_replay.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::explore {

std::string name_of(const User& user) {
  const auto& name = user.app().context().server.name();
  return name ? name->shown : "Nobody";
}

std::string room_of(const User& user) {
  if (user.session() == nullptr || !user.session()->model().room) return Crowd::kRoom;
  const pb::Room& room = user.session()->model().room->state;
  return room.code().empty() ? room.name() : room.code();
}

void clear_a_line(User& user) {
  for (int piece = 0; piece < 30 && playing(user); ++piece) {
    const rules::Board* board = user.session()->board_at(user.now());
    if (board == nullptr || !board->falling || (piece > 0 && board->lines > 0)) return;
    const bot::Move move = bot::choose_move(bot::Level::Expert, *board).value_or(bot::Move{});
    for (const rules::Action action : move.actions) user.session()->act(action, user.now());
    // Until the server has answered, classic's one preview would run out.
    user.wait(60);
  }
}

void top_out(User& user) {
  for (int piece = 0; piece < 30 && playing(user); ++piece) {
    user.tap(client::Command::Drop);
    user.wait(20);
  }
}

void reset_world(User& user) {
  user.world.recover();
  undo_moderation(user.world);
  user.platform.touch = false;
  const std::string name = User::online().name->shown;
  if (user.session() != nullptr) user.session()->leave();
  user.world.crowd.end_whatever_is_left(name);
}

void start(User& user, const ui::LaunchOptions& launch) {
  reset_world(user);
  user.open(launch);
}

void start_with_settings(User& user, const std::optional<std::string>& settings) {
  reset_world(user);
  user.open_with_settings(settings);
}

void start_on_a_phone(User& user, bool first_run) {
  static constexpr std::array<ui::Vec, 3> kPhones{{{360, 640}, {640, 360}, {390, 844}}};
  reset_world(user);
  user.platform.touch = true;
  user.platform.pixels = user.dice.pick(kPhones);
  if (first_run) return user.open_with_settings({});
  ui::LaunchOptions launch = User::online();
  launch.mode = user.dice.pick(modes::built_in().all())->id;
  user.open(launch);
  user.app().context().settings().touch.scheme = client::TouchScheme::Buttons;
}

void start_in_touch_settings(User& user, client::TouchScheme scheme) {
  reset_world(user);
  user.platform.touch = true;
  user.open({.name = User::online().name});
  user.app().context().settings().touch.scheme = scheme;
  user.app().context().push(ui::settings_screen());
  user.wait(60);
  const std::vector<ui::Element>& elements = user.app().elements();
  const auto tab = std::ranges::find(elements, "Touch", &ui::Element::label);
  if (tab != elements.end()) user.operate(std::string(tab->id));
}

void start_online(User& user, void (*change)(ui::LaunchOptions& launch, Dice& dice)) {
  ui::LaunchOptions launch = User::online();
  change(launch, user.dice);
  start(user, launch);
}

void host_a_room(User& user) {
  start(user, User::online());
  ui::enter_room(user.app().context(), [](client::Session& session) {
    pb::RoomRules rules;
    rules.set_teams(2);
    session.create_room("Attic", {"versus"}, 8, true, rules);
  });
  user.wait(3000, [&] { return in_room(user); });
  user.world.crowd.visit(room_of(user));
  user.wait(300);
}

void choose_a_guest(User& user) {
  host_a_room(user);
  user.operate("room.member:1");
}

void host_a_match(User& user) {
  host_a_room(user);
  if (!in_room(user)) return;
  user.session()->sit_out();
  user.world.crowd.get_ready();
  user.wait(6000, [&] { return user.place().phase == "match"; });
}

void close_a_classic_result(User& user) {
  start_online(user, [](ui::LaunchOptions& launch, Dice&) { launch.mode = rules::ModeId{"classic"}; });
  user.wait(3000, [&] { return playing(user); });
  top_out(user);
  user.wait(3000, [&] { return !user.place().dialog.empty(); });
  user.go_back();
}

void win_the_first_of_a_rated_set(User& user) {
  start(user, User::online());
  ui::enter_room(user.app().context(), &client::Session::quick_match);
  user.world.crowd.seek_quick_match();
  user.wait(15'000, [&] { return user.place().phase == "match"; });
  user.world.crowd.give_up();
  user.wait(6000, [&] { return user.place().phase == "results"; });
}

void lose_to_a_bot(User& user) {
  start(user, User::online());
  ui::enter_room(user.app().context(), [](client::Session& session) {
    session.create_room("Attic", {"versus"}, 2, true, {});
    session.add_bot(pb::BOT_NOVICE, 60);
    session.set_ready(true);
  });
  user.wait(8000, [&] { return user.place().phase == "match"; });
  top_out(user);
  user.wait(6000, [&] { return user.place().phase == "results"; });
}

void open_online(User& user, ui::ScreenPtr screen) {
  start(user, User::online());
  user.wait(300);
  user.app().context().push(std::move(screen));
  user.wait(300);
}

void review_a_poor_game(User& user, ui::Vec window) {
  const auto heap = [](const rules::Board&) { return std::vector{rules::Action::Drop}; };
  user.resize(window);
  user.app().context().push(ui::review_screen(test::bot_replay(test::mode("classic"), {4, 0}, 6, heap), 0));
}

void take_the_lesson(User& user) {
  using enum client::Command;
  for (const client::Command command :
       {Left,  Left,  Left,  Clockwise, Soft, Soft,      Soft,  Soft,  Left,  Drop,  Right,
        Right, Right, Right, Drop,      Hold, Clockwise, Right, Right, Right, Right, Drop}) {
    const std::vector<Key>& keys = user.app().context().settings().bindings.keys(command);
    if (!keys.empty()) user.tap(keys.front());
  }
}

ui::LaunchOptions link_of(const std::string& fragment) {
  ui::LaunchOptions launch = ui::parse_link(fragment);
  launch.connect = User::online().connect;
  return launch;
}

void follow_any_link(User& user) {
  const std::string room = std::string("room=") + Crowd::kRoom;
  const std::array<std::string, 6> links{
      "", "mode=marathon", room, room + "&watch=", "watch=Hana", "room=Nowhere"};
  user.app().follow(link_of(user.dice.pick(links)), user.now());
}

void reconnect_to(User& user, client::LinkEvent first_event) {
  user.world.reconnect_to(std::move(first_event));
  user.wait(60);
  if (user.session() != nullptr) user.session()->retry();
}

void fail_with(User& user, client::Failure::Cause cause) {
  reconnect_to(user, client::Failure{.cause = cause,
                                     .text = "a failure",
                                     .fingerprint = std::string(64, 'c'),
                                     .problems = {client::CertificateProblem::WrongHost,
                                                  client::CertificateProblem::Expired}});
}

void refuse_with(User& user, pb::Refusal::Code code) {
  reconnect_to(user, client::Failure{client::Failure::Cause::Refused, "a refusal", code});
}

void meet_a_certificate(User& user) {
  reconnect_to(user, client::Opened{.warning = user.dice.one_in(2) ? "the disk is full" : "",
                                    .first_certificate = client::Certificate{
                                        std::string(64, 'a'), {client::CertificateProblem::SelfSigned}}});
}

void resize_window(User& user) {
  static constexpr std::array<ui::Vec, 7> kSizes{
      {{320, 480}, {333, 777}, {599, 480}, {600, 480}, {853, 480}, {1280, 720}, {2560, 1080}}};
  const ui::Vec any{static_cast<float>(320 + user.dice.below(1200)),
                    static_cast<float>(480 + user.dice.below(700))};
  user.resize(user.dice.one_in(3) ? any : user.dice.pick(kSizes));
}

}  // namespace tenwide::explore
