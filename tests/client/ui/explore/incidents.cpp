#include "tests/client/ui/explore/incidents.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "client/ui/screens/code_screens.hpp"
#include "client/ui/screens/link.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/bot/bot.hpp"
#include "tests/support/bot_replay.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::explore {
namespace {

using Cause = client::Failure::Cause;
using client::Command;

bool always(const User& /*user*/) {
  return true;
}

bool at_title(const User& user) {
  return user.place().is_title();
}

bool hosting(const User& user) {
  return user.app().context().hosted_game && user.place().dialog.empty();
}

bool playing(const User& user) {
  if (!user.app().context().top().playing() || user.session() == nullptr || !user.place().dialog.empty())
    return false;
  const rules::Board* board = user.session()->own_board();
  return board != nullptr && !board->over();
}

bool linked(const User& user) {
  return user.app().context().top().needs_server() && user.place().dialog.empty();
}

bool online(const User& user) {
  return linked(user) && user.app().context().server.address();
}

bool in_room(const User& user) {
  return online(user) && user.session() != nullptr && user.session()->model().room;
}

bool busy(const User& user) {
  return online(user) && user.session() != nullptr &&
         (user.session()->model().room || user.session()->own_board() != nullptr);
}

bool among_others(const User& user) {
  if (!online(user) || user.session() == nullptr) return false;
  const client::Activity activity = user.session()->model().activity;
  return activity != client::Activity::Idle && activity != client::Activity::Solo;
}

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
    user.tap(Command::Drop);
    user.wait(20);
  }
}

/// Where a start leads then depends little on what came before.
void reset_world(User& user) {
  user.world.recover();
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

/// On the first run's page, or else in a game.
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

/// A choice counts as used after one click, so a tour would seldom come to this tab with each scheme.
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

/// Of two teams, with guests.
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

/// The host sits it out.
void host_a_match(User& user) {
  host_a_room(user);
  if (!in_room(user)) return;
  user.session()->sit_out();
  user.world.crowd.get_ready();
  user.wait(6000, [&] { return user.place().phase == "match"; });
}

/// The keys reach the panel's buttons only then.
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

bool in_browser(const User& user) {
  return user.app().context().in_browser();
}

bool online_in_browser(const User& user) {
  return online(user) && in_browser(user);
}

bool at_the_lesson(const User& user) {
  return user.place().screen == "lesson" && user.place().dialog.empty();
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

bool at_free_play(const User& user) {
  return user.place().screen == "free_play" && user.place().dialog.empty();
}

bool at_a_games_replay(const User& user) {
  return user.place().screen == "replay" && user.app().link().find("game=") != std::string::npos;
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

/// The window redials at once, whatever its backoff has grown to.
void reconnect_to(User& user, client::LinkEvent first_event) {
  user.world.reconnect_to(std::move(first_event));
  user.wait(60);
  if (user.session() != nullptr) user.session()->retry();
}

void fail_with(User& user, Cause cause) {
  reconnect_to(user, client::Failure{.cause = cause,
                                     .text = "a failure",
                                     .fingerprint = std::string(64, 'c'),
                                     .problems = {client::CertificateProblem::WrongHost,
                                                  client::CertificateProblem::Expired}});
}

void refuse_with(User& user, pb::Refusal::Code code) {
  reconnect_to(user, client::Failure{Cause::Refused, "a refusal", code});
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

// clang-format off
const std::vector<Incident> kIncidents{
    {"start the program online", always, [](User& user) { start(user, User::online()); }},
    {"press Escape", always, [](User& user) { user.tap(Key::Escape); }},
    {"wait a second", linked, [](User&) {}, 1000},
    {"wait five seconds", linked, [](User&) {}, 5000},
    {"resize the window", linked, resize_window},
    {"close the window", at_title, [](User& user) { user.send({.kind = ui::InputEvent::Kind::Closed}); }},
    {"drop a piece and close the window", playing, [](User& user) {
       user.tap(Command::Drop);
       user.send({.kind = ui::InputEvent::Kind::Closed}); }},
    {"press the key for a hint", playing, [](User& user) { user.tap(Command::Hint); }},
    {"press the key to chat", in_room, [](User& user) { user.tap(Key::T); }},
    {"clear a line and press the key to restart", playing, [](User& user) {
       clear_a_line(user);
       user.tap(Command::Restart); }},
    {"top out", playing, top_out, 2500},

    {"start the program offline", at_title, [](User& user) { start(user, {.name = User::online().name}); }},
    {"start the program on its last server, which is slow", at_title, [](User& user) {
       user.app().context().services.remote_servers.set_last_server(ui::LastServer{*User::online().connect});
       start(user, {});
       user.world.silence_link(user.dice.one_in(2) ? 1000 : 3000); }, 700},
    {"close the window while hosting", hosting, [](User& user) { user.send({.kind = ui::InputEvent::Kind::Closed}); }},
    {"kill the program and start it again", busy, [](User& user) { user.open(User::online()); }},
    {"start the program for the first time", at_title, [](User& user) { start_with_settings(user, {}); }},
    {"start the program on a new phone", at_title, [](User& user) { start_on_a_phone(user, true); }},
    {"start a game on a phone, with buttons", at_title, [](User& user) { start_on_a_phone(user, false); }},
    {"pause a game on a phone", at_title, [](User& user) {
       start_on_a_phone(user, false);
       user.wait(3000, [&] { return playing(user); });
       user.tap(Command::Pause); }},
    {"start the lesson on a phone, with buttons", at_title, [](User& user) {
       start_on_a_phone(user, true);
       user.app().context().settings().touch.scheme = client::TouchScheme::Buttons;
       user.app().context().push(ui::lesson_screen()); }},
    {"review a poor game in a narrow window", at_title, [](User& user) { review_a_poor_game(user, {360, 640}); }},
    {"review a poor game in a wide window", at_title, [](User& user) { review_a_poor_game(user, {960, 600}); }},
    {"open the settings online", at_title, [](User& user) { open_online(user, ui::settings_screen()); }},
    {"ask for a pairing code", at_title, [](User& user) { open_online(user, ui::pairing_screen()); }},
    {"make a recovery code", at_title, [](User& user) {
       open_online(user, ui::recovery_screen(false));
       user.operate("recovery.make"); }},
    {"say that a server has moved", at_title, [](User& user) {
       open_online(user, ui::lobby_screen());
       User::meet_two_servers();
       reconnect_to(user, client::Opened{.secret = "the secret of another server"});
       user.wait(1000);
       user.operate("lobby.dialog.answer:2"); }},
    {"open the settings of gestures", at_title, [](User& user) { start_in_touch_settings(user, client::TouchScheme::Gestures); }},
    {"open the settings of buttons", at_title, [](User& user) { start_in_touch_settings(user, client::TouchScheme::Buttons); }},
    {"start the program with damaged settings", at_title, [](User& user) { start_with_settings(user, "[["); }},
    {"start the program in a game", at_title, [](User& user) {
       start_online(user, [](ui::LaunchOptions& launch, Dice& dice) { launch.mode = dice.pick(modes::built_in().all())->id; }); }},
    {"start the program in a room", at_title, [](User& user) {
       start_online(user, [](ui::LaunchOptions& launch, Dice&) { launch.room = Crowd::kRoom; }); }},
    {"start the program on a profile", at_title, [](User& user) {
       start_online(user, [](ui::LaunchOptions& launch, Dice&) { launch.profile = Crowd::kSoloist; });
       user.platform.pixels = user.dice.one_in(2) ? ui::Vec{360, 640} : ui::Vec{960, 600}; }},
    {"open a long leaderboard", at_title, [](User& user) {
       start(user, User::online());
       user.wait(300);
       user.world.crowd.fill_leaderboard();
       user.app().context().push(ui::leaderboard_screen({})); }},
    {"lose a classic game and close its result", at_title, close_a_classic_result},
    {"win a rated match and ask to leave", at_title, [](User& user) {
       win_the_first_of_a_rated_set(user);
       user.operate("room.leave"); }},
    {"win a rated match and ask to leave from the room's page", at_title, [](User& user) {
       win_the_first_of_a_rated_set(user);
       user.go_back();
       user.operate("room.leave"); }},
    {"lose a match to a bot", at_title, lose_to_a_bot},
    {"host a room and choose a guest", at_title, choose_a_guest},
    {"host a match and open the options", at_title, [](User& user) {
       host_a_match(user);
       user.go_back();
       user.operate("room.options"); }},
    {"host a match to its results", at_title, [](User& user) {
       host_a_match(user);
       user.wait(2000);
       user.world.crowd.give_up(); }, 2500},
    {"start the program only to watch", at_title, [](User& user) {
       start_online(user, [](ui::LaunchOptions& launch, Dice& dice) {
         launch.name.reset();
         launch.watch = dice.pick(std::array{Crowd::kSoloist, "Hana", "Nobody"}); }); }},
    {"start the program watching a room's match to its end", at_title, [](User& user) {
       user.world.crowd.get_ready();
       start_online(user, [](ui::LaunchOptions& launch, Dice&) { launch.room = Crowd::kRoom; launch.spectate = true; });
       user.wait(5000);
       user.world.crowd.give_up(); }, 2500},
    {"start the program watching a room's countdown", at_title, [](User& user) {
       start_online(user, [](ui::LaunchOptions& launch, Dice&) { launch.room = Crowd::kRoom; launch.spectate = true; });
       user.world.crowd.give_up();
       user.wait(7000);
       user.world.crowd.get_ready(); }, 700},
    {"start the program on a replay", at_title, [](User& user) {
       start(user, {.replay = user.dice.one_in(2) ? "damaged0.twreplay" : "Downloads/match.twreplay"}); }},
    {"take the lesson", at_the_lesson, take_the_lesson, 1200},
    {"drop two pieces and take one back", at_free_play, [](User& user) {
       for (const Key key : {Key::Space, Key::Space, Key::Backspace}) user.tap(key); }},

    {"open a browser", at_title, [](User& user) { start(user, link_of("name=Ada")); }},
    {"open a link with a code", at_title, [](User& user) {
       start(user, link_of("code=" + user.world.crowd.pairing_code().text)); }},
    {"open a link with a code, which the server is slow to check", at_title, [](User& user) {
       start(user, link_of("code=" + user.world.crowd.pairing_code().text));
       user.world.silence_link(3000); }, 700},
    {"open a bad link", at_title, [](User& user) { start(user, link_of("mode=a/b")); }},
    {"follow a link", in_browser, follow_any_link},
    {"follow the link to this game", at_a_games_replay, [](User& user) {
       user.app().follow(link_of(user.app().link()), user.now()); }},
    {"reload the page", online_in_browser, [](User& user) { user.open(link_of(user.app().link())); }},
    {"the server takes no name from here", online_in_browser, [](User& user) { refuse_with(user, pb::Refusal::TLS_REQUIRED); }},
    {"the name is banned", online_in_browser, [](User& user) { refuse_with(user, pb::Refusal::BANNED); }},

    {"the link drops", online, [](User& user) { user.world.drop_link(user.dice.one_in(2)); }},
    {"the link goes silent", linked, [](User& user) { user.world.silence_link(500 + user.dice.below(9000)); }, 700},
    {"the server restarts", online, [](User& user) { user.world.take_down_for(user.dice.below(3000)); }},
    {"the server is slow to answer a new start", at_title, [](User& user) {
       start(user, User::online());
       user.world.silence_link(3000); }, 700},
    {"storage fails", linked, [](User& user) { user.world.fail_storage_for(user.dice.below(8000)); }},
    {"the certificate is new to the user", online, meet_a_certificate},
    {"the certificate changes", online, [](User& user) { fail_with(user, Cause::CertificateChanged); }},
    {"the certificate is not trusted", online, [](User& user) { fail_with(user, Cause::CertificateUntrusted); }},
    {"the identity file is damaged", online, [](User& user) { fail_with(user, Cause::BadIdentityFile); }},
    {"the secret is wrong", online, [](User& user) {
       User::meet_two_servers();
       reconnect_to(user, client::Opened{.secret = "the secret of another server"}); }},
    {"another window takes over", online, [](User& user) { user.world.crowd.take_over(name_of(user)); }},

    {"others come", in_room, [](User& user) { user.world.crowd.visit(room_of(user)); }},
    {"another seeks a quick match", among_others, [](User& user) { user.world.crowd.seek_quick_match(); }},
    {"others chat", in_room, [](User& user) { user.world.crowd.chat(); }},
    {"others get ready", among_others, [](User& user) { user.world.crowd.get_ready(); }},
    {"others give up", among_others, [](User& user) { user.world.crowd.give_up(); }, 2500},
    {"others leave", among_others, [](User& user) { user.world.crowd.leave(); }},
    {"another's link drops", among_others, [](User& user) { user.world.crowd.lose_a_link(); }},
    {"the host removes the user", in_room, [](User& user) { user.world.crowd.remove(name_of(user)); }},
};
// clang-format on

}  // namespace

std::span<const Incident> incidents() {
  return kIncidents;
}

}  // namespace tenwide::explore
