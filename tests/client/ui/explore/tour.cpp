#include "tests/client/ui/explore/tour.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "tests/client/ui/explore/incidents.hpp"
#include "tests/client/ui/explore/route_map.hpp"
#include "tests/client/ui/explore/way_out.hpp"

namespace tenwide::explore {
namespace {

/// The circumstances in which everything at a place is worth trying afresh.
std::string outline_of(const User& user) {
  std::string words = user.app().context().server.address() ? " online" : " offline";
  const rules::Board* board = user.session() != nullptr ? user.session()->own_board() : nullptr;
  if (board == nullptr || user.session()->model().activity != client::Activity::Solo) return words;
  return board->lines > 0 ? " with lines" : "";
}

/// What else tells two visits to a place apart, besides its widgets.
std::string details_of(const User& user) {
  const auto& address = user.app().context().server.address();
  if (address && address->host != World::kAddress) return ", at no server";
  if (user.session() == nullptr) return "";
  const client::Model& model = user.session()->model();
  std::string words = model.link.state == client::LinkState::Failed ? ", failed" : "";
  if (model.welcome && model.welcome->has_resumable()) words += ", resumable";
  if (model.activity == client::Activity::Solo) words += ", solo";
  if (!model.room) return words;
  if (model.room->state.members_size() > 1) words += ", company";
  if (model.room->own_member == 0) words += ", spectator";
  return words + (model.room->hosting() ? ", host" : "");
}

class Tour {
 public:
  Tour(User& user, Coverage& coverage) : user_(user), coverage_(coverage) {
    user_.wait(300);
    user_.tap(Key::Escape);  // Past the first run's page.
    user_.wait(300);
    look();
  }

  void step() {
    const int here = look();
    if (route_.empty() || here != expected_) {
      if (goal_ && here != *goal_) ++failed_routes_[*goal_];
      files_with_gaps_ = coverage_.files_with_gaps();
      // A state that was met once may never come again, and must not be chased for ever.
      route_ = map_.best_route(
          here, [&](int state) { return choice_at(state).cost + 4.0 * failed_routes_[state]; });
      goal_ = route_.empty() ? std::nullopt : std::optional(route_.back().to);
    }
    if (route_.empty()) return make(here, choice_at(here).move, std::nullopt);
    const RouteMap::Leg leg = route_.front();
    route_.erase(route_.begin());
    expected_ = leg.to;
    make(here, leg.move, leg.to);
  }

 private:
  static constexpr int kTitle = 0;  ///< The first state.
  static constexpr int kStartAfresh = -1;

  /// A move is a target's number, or -1 less the index of an incident.
  struct Choice {
    double cost = std::numeric_limits<double>::infinity();
    int move = 0;
  };

  struct State {
    int place = 0;
    std::vector<int> moves;
  };

  /// Returns the number of the state that the window is in.
  int look() {
    const Place place = user_.place();
    std::set<int> moves{coverage_.way_out_of(place).number};
    std::string key = place.text() + outline_of(user_) + details_of(user_);
    if (user_.platform.touch) key += ", by touch";
    for (const Widget& widget : user_.widgets()) {
      const int number = coverage_.target_of(place, widget).number;
      if (moves.insert(number).second) key += fmt::format(" {}{}", number, widget.focusable ? "k" : "");
    }
    for (int index = 0; index < std::ssize(incidents()); ++index) {
      if (incidents()[index].matters(user_) && moves.insert(-1 - index).second)
        key += fmt::format(" -{}", index);
    }
    const auto [entry, added] = numbers_.try_emplace(key, static_cast<int>(states_.size()));
    if (added) {
      const int number =
          places_
              .try_emplace((place.dialog.empty() ? place.text() : place.dialog) + outline_of(user_),
                           places_.size())
              .first->second;
      states_.push_back({number, {moves.begin(), moves.end()}});
      map_.note_try(entry->second, kStartAfresh);
      map_.note_arrival(entry->second, kStartAfresh, kTitle);
    }
    return entry->second;
  }

  bool is_open(int move) { return move >= 0 && !coverage_[move].done(); }

  /// An unused target comes first, and then whatever has been tried least: here, at this place, and anywhere.
  /// What has not been reached is likely to be near the other widgets of its source file.
  Choice choice_at(int number) {
    const State& state = states_[number];
    const bool promising = std::ranges::any_of(state.moves, [&](int move) {
      return move >= 0 && coverage_[move].call != nullptr &&
             files_with_gaps_.contains(coverage_[move].call->file);
    });
    Choice best;
    for (const int move : state.moves) {
      const bool way_out = move >= 0 && coverage_[move].call == nullptr;
      double cost = 0;
      if (is_open(move)) {
        // The way out is left for last, since it leads furthest away.
        cost = 4.0 * misses_[{number, move}] + (way_out ? 0.5 : 0);
      } else if (way_out) {
        continue;
      } else {
        cost = (promising ? 60 : 66) + 4.0 * map_.tries(number, move) +
               8.0 * tries_at_place_[{state.place, move}] + (move < 0 ? 5.0 : 2.0) * experiments_[move];
      }
      if (cost < best.cost) best = {cost, move};
    }
    return best;
  }

  void make(int from, int move, std::optional<int> wanted) {
    map_.note_try(from, move);
    if (!wanted && !is_open(move)) ++experiments_[move];
    ++tries_at_place_[{states_[from].place, move}];
    Millis takes = 300;
    if (move < 0) {
      const Incident& incident = incidents()[-1 - move];
      user_.note(incident.name);
      incident.happen(user_);
      takes = incident.takes;
    } else if (!use(coverage_[move])) {
      ++misses_[{from, move}];
    }
    // Some states last only a moment, so the walk stops at any that it wants.
    std::set<int> passed;
    user_.wait(takes, [&] {
      const int state = look();
      if (passed.insert(state).second) map_.note_arrival(from, move, state);
      if (state == from) return false;
      const bool has_work =
          std::ranges::any_of(states_[state].moves, [&](int next) { return is_open(next); });
      return state == wanted || (!wanted && has_work);
    });
  }

  /// Returns whether that did any good.
  bool use(Target& target) {
    const bool by_keys = target.by_pointer && !target.done();
    bool& used = by_keys ? target.by_keys : target.by_pointer;
    if (target.call == nullptr) {
      by_keys ? leave_by_escape(user_) : leave_by_back_buttons(user_);
      return used = true;
    }
    std::vector<Widget> widgets = user_.widgets();
    const Place place = user_.place();
    std::erase_if(widgets,
                  [&](const Widget& widget) { return &coverage_.target_of(place, widget) != &target; });
    const Widget widget = user_.dice.pick(widgets);
    const bool keys_work = by_keys && widget.focusable;
    user_.note(fmt::format("{} {}", keys_work ? "choose" : "click", target.name));
    const bool answered = keys_work ? user_.reach_by_keys(widget) : user_.click(widget);
    if (!answered || by_keys != keys_work) return false;
    return used = true;
  }

  User& user_;
  Coverage& coverage_;
  RouteMap map_;
  std::set<std::string> files_with_gaps_;
  std::vector<State> states_;
  std::map<std::string, int> numbers_;
  std::map<std::string, int> places_;
  std::map<int, int> experiments_;
  std::map<std::pair<int, int>, int> tries_at_place_;
  std::map<std::pair<int, int>, int> misses_;
  std::vector<RouteMap::Leg> route_;
  std::optional<int> goal_;
  std::map<int, int> failed_routes_;
  int expected_ = 0;
};

}  // namespace

void tour(User& user, Coverage& coverage, std::size_t most_steps) {
  Tour walk(user, coverage);
  do {
    walk.step();
  } while (!coverage.complete() && user.steps().size() < most_steps);
}

}  // namespace tenwide::explore
