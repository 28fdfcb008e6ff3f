#include "tests/client/ui/explore/incidents.hpp"

#include <array>
#include <vector>

#include "client/ui/screens/code_screens.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/modes/catalogue.hpp"
#include "tests/client/ui/explore/moderated_world.hpp"
#include "tests/client/ui/explore/set_ups.hpp"
#include "tests/client/ui/explore/situations.hpp"
#include "tests/support/acts.hpp"

namespace tenwide::explore {
namespace {

using Cause = client::Failure::Cause;
using client::Command;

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
    {"open the name's settings", at_title, [](User& user) { open_online(user, ui::name_screen()); }},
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
    {"host a room and hear a guest", at_title, [](User& user) {
       host_a_room(user);
       user.world.crowd.chat(); }},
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
    {"the server turns private", online, [](User& user) { refuse_with(user, pb::Refusal::INVITATION_REQUIRED); }},
    {"the name is recovered", at_title, [](User& user) {
       open_online(user, ui::lobby_screen());
       refuse_with(user, pb::Refusal::NAME_RECOVERED); }},
    {"the name is erased", online, [](User& user) { refuse_with(user, pb::Refusal::NAME_ERASED); }},
    {"the user is kicked", online, [](User& user) { refuse_with(user, pb::Refusal::KICKED); }},
    {"the name is released", online_in_browser, [](User& user) { refuse_with(user, pb::Refusal::NAME_RELEASED); }},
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

    {"moderate who is online", at_title, [](User& user) {
       start_moderating(user, pb::Moderate::LIST_ONLINE);
       user.operate("moderation.filter", {.kind = ui::Operation::Kind::SetText, .text = Crowd::kSoloist}); }, 700},
    {"review a case", at_title, [](User& user) {
       start_moderating(user, pb::Moderate::LIST_CASES);
       user.operate("moderation.row"); }},
    {"start to type a ban", at_title, [](User& user) {
       start_moderating(user, pb::Moderate::LIST_BANS);
       user.operate("moderation.act:1");
       user.operate("moderation.dialog.act:1"); }},
    {"the operator announces something", online, [](User& user) {
       user.world.dedicated.rig.order(test::act_of(pb::Moderate::SAY, "", std::string(200, 'w'))); }},
    {"the server drains", in_room, [](User& user) {
       user.world.dedicated.rig.order(test::act_of(pb::Moderate::DRAIN, "", "", 600)); }},
    {"a moderator closes the room", in_room, [](User& user) {
       user.world.dedicated.rig.order(test::act_of(pb::Moderate::CLOSE_ROOM, room_of(user))); }},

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
