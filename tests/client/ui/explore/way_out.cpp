#include "tests/client/ui/explore/way_out.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <stdexcept>

namespace tenwide::explore {
namespace {

bool in_a_game(const User& user) {
  if (user.session() == nullptr) return false;
  const client::Model& model = user.session()->model();
  const bool seated =
      model.room && model.room->own_member != 0 && model.room->state.phase() != pb::PHASE_WAITING;
  return model.activity == client::Activity::Solo || seated || (model.room && model.room->in_rated_set());
}

/// `step` is told how often the user has been at this place before.
void go_to_title(User& user, const std::string& means, const std::function<void(std::size_t)>& step) {
  constexpr int kMostSteps = 30;
  constexpr Millis kPatience = 600;
  user.let_go_of_everything();
  user.wait(20);
  const int opened = user.times_opened;
  std::map<Place, std::size_t> visits;
  for (int steps = 0; !user.place().is_title(); ++steps) {
    // The user had asked to quit.
    if (user.times_opened != opened) return;
    if (steps == kMostSteps) throw std::logic_error(means + " did not lead to the title");
    const Place from = user.place();
    step(visits[from]++);
    // On the real clock, a wait is over sooner than it says.
    const auto moved = [&] { return user.place() != from; };
    for (const Millis end = user.now() + kPatience; user.now() < end && !moved();)
      user.wait(kPatience, moved);
  }
  if (user.session() != nullptr && user.session()->model().activity != client::Activity::Idle) {
    throw std::logic_error("the title is shown, but the user is still in a game, a room or an audience");
  }
}

/// The likeliest first.
std::vector<Widget> ways_back(const std::vector<Widget>& widgets) {
  std::vector<Widget> ways;
  for (const std::string_view key : {"leave", "back", "cancel", "answer", "menu"}) {
    const auto last = std::ranges::find(widgets.rbegin(), widgets.rend(), key,
                                        [](const Widget& widget) { return widget.id.key; });
    if (last != widgets.rend()) ways.push_back(*last);
  }
  // A page with one button to go on needs none to go back.
  const auto preferred = std::ranges::find_if(widgets, &Widget::preferred);
  if (ways.empty() && preferred != widgets.end() && preferred->id.key == "continue")
    ways.push_back(*preferred);
  return ways;
}

/// Going back closes a game's menu, so that has to be answered.
void leave_by(User& user, const std::string& means, const std::function<void()>& go_back) {
  go_to_title(user, means, [&](std::size_t visits) {
    const std::vector<Widget> ways = ways_back(user.widgets());
    if (visits > 0 && !user.place().dialog.empty() && !ways.empty() && in_a_game(user)) {
      user.note("on the way out, answer the menu");
      user.reach_by_keys(ways.front());
    } else {
      user.note("on the way out, press " + means);
      go_back();
    }
  });
}

}  // namespace

void leave_by_escape(User& user) {
  leave_by(user, "Escape", [&] { user.tap(Key::Escape); });
}

void leave_by_going_back(User& user) {
  leave_by(user, "the browser's Back", [&] { user.go_back(); });
}

void leave_by_back_buttons(User& user) {
  go_to_title(user, "the Back buttons", [&](std::size_t visits) {
    const std::vector<Widget> ways = ways_back(user.widgets());
    if (ways.empty()) return user.note("on the way out, find no button");
    const Widget& way = ways[visits % ways.size()];
    user.note("on the way out, click \"" + std::string(way.id.key) + "\"");
    user.click(way);
  });
}

}  // namespace tenwide::explore
