#pragma once

#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "client/ui/platform.hpp"

namespace sf {
class Event;
class Window;
}  // namespace sf

namespace tenwide::ui {

/// Turns the events of SFML 2.5, 2.6 or 3 into ours, and merges them with those of keys, text and focus from
/// X11.
class EventSource {
 public:
  std::vector<InputEvent> poll(sf::Window& window, std::deque<InputEvent> from_x11);

 private:
  void translate(const sf::Event& event);
  void add_pointer(InputEvent::Kind kind, int x, int y);
  void add_button(InputEvent::Kind kind, unsigned button);
  void add_axis(unsigned gamepad, int axis, float position);
  void add_next_x11_press();
  void unplug();

  std::vector<InputEvent> events_;
  std::deque<InputEvent> from_x11_;
  std::map<std::pair<unsigned, int>, int> leaning_;  // By gamepad and axis: -1, 0 or 1.
};

}  // namespace tenwide::ui
