#include "tests/client/ui/explore/situations.hpp"

#include <string>

namespace tenwide::explore {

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

bool in_browser(const User& user) {
  return user.app().context().in_browser();
}

bool online_in_browser(const User& user) {
  return online(user) && in_browser(user);
}

bool at_the_lesson(const User& user) {
  return user.place().screen == "lesson" && user.place().dialog.empty();
}

bool at_free_play(const User& user) {
  return user.place().screen == "free_play" && user.place().dialog.empty();
}

bool at_a_games_replay(const User& user) {
  return user.place().screen == "replay" && user.app().link().find("game=") != std::string::npos;
}

}  // namespace tenwide::explore
