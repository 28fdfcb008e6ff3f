#include "client/desktop/event_source.hpp"

#include <SFML/Window.hpp>
#include <cmath>

namespace tenwide::ui {

using EventKind = InputEvent::Kind;

std::vector<InputEvent> EventSource::poll(sf::Window& window, std::deque<InputEvent> from_x11) {
  from_x11_ = std::move(from_x11);
#if SFML_VERSION_MAJOR >= 3
  while (const auto event = window.pollEvent()) translate(*event);
#else
  for (sf::Event event{}; window.pollEvent(event);) translate(event);
#endif
  events_.insert(events_.end(), from_x11_.begin(), from_x11_.end());
  return std::exchange(events_, {});
}

// Both connections hear of every press, which puts X11's keys and text in order among SFML's clicks.
void EventSource::add_next_x11_press() {
  bool pressed = false;
  while (!from_x11_.empty() && (!pressed || from_x11_.front().kind == EventKind::Text)) {
    pressed = pressed || from_x11_.front().kind == EventKind::KeyDown;
    events_.push_back(from_x11_.front());
    from_x11_.pop_front();
  }
}

void EventSource::add_pointer(EventKind kind, int x, int y) {
  events_.push_back({.kind = kind, .at = {static_cast<float>(x), static_cast<float>(y)}});
}

void EventSource::add_button(EventKind kind, unsigned button) {
  if (button < client::kPadButtons) events_.push_back({kind, client::pad_button(button)});
}

void EventSource::add_axis(unsigned gamepad, int axis, float position) {
  using Axis = sf::Joystick::Axis;
  using enum client::Key;
  static const std::map<Axis, std::pair<client::Key, client::Key>> ends_of{{Axis::X, {StickLeft, StickRight}},
                                                                           {Axis::Y, {StickUp, StickDown}},
                                                                           {Axis::PovX, {PadLeft, PadRight}},
                                                                           {Axis::PovY, {PadUp, PadDown}}};
  const auto ends = ends_of.find(static_cast<Axis>(axis));
  if (ends == ends_of.end()) return;
  const auto key = [&](int side) { return side < 0 ? ends->second.first : ends->second.second; };

  int& leaning = leaning_[{gamepad, axis}];
  const int side = position < 0 ? -1 : 1;
  // A stick lets go nearer its centre than it takes hold, so that it does not chatter.
  const int now = std::abs(position) > (leaning == side ? 40.F : 60.F) ? side : 0;
  if (now == leaning) return;
  if (leaning != 0) events_.push_back({EventKind::KeyUp, key(leaning)});
  if (now != 0) events_.push_back({EventKind::KeyDown, key(now)});
  leaning = now;
}

void EventSource::unplug() {
  leaning_.clear();
  events_.push_back({EventKind::GamepadGone});
}

#if SFML_VERSION_MAJOR >= 3

void EventSource::translate(const sf::Event& event) {
  using Sf = sf::Event;
  if (event.is<Sf::Closed>()) events_.push_back({EventKind::Closed});
  if (event.is<Sf::Resized>()) events_.push_back({EventKind::Exposed});
  if (event.is<Sf::MouseLeft>()) add_pointer(EventKind::PointerMove, -1, -1);
  if (event.is<Sf::JoystickDisconnected>()) unplug();
  if (event.is<Sf::KeyPressed>()) add_next_x11_press();
  if (const auto* e = event.getIf<Sf::MouseMoved>()) {
    add_pointer(EventKind::PointerMove, e->position.x, e->position.y);
  }
  if (const auto* e = event.getIf<Sf::MouseButtonPressed>(); e && e->button == sf::Mouse::Button::Left) {
    add_pointer(EventKind::PointerDown, e->position.x, e->position.y);
  }
  if (const auto* e = event.getIf<Sf::MouseButtonReleased>(); e && e->button == sf::Mouse::Button::Left) {
    add_pointer(EventKind::PointerUp, e->position.x, e->position.y);
  }
  if (const auto* e = event.getIf<Sf::MouseWheelScrolled>()) {
    events_.push_back({.kind = EventKind::Wheel, .at = {0, e->delta}});
  }
  if (const auto* e = event.getIf<Sf::JoystickButtonPressed>()) add_button(EventKind::KeyDown, e->button);
  if (const auto* e = event.getIf<Sf::JoystickButtonReleased>()) add_button(EventKind::KeyUp, e->button);
  if (const auto* e = event.getIf<Sf::JoystickMoved>()) {
    add_axis(e->joystickId, static_cast<int>(e->axis), e->position);
  }
}

#else

void EventSource::translate(const sf::Event& event) {
  using Sf = sf::Event;
  switch (event.type) {
    case Sf::Closed: events_.push_back({EventKind::Closed}); break;
    case Sf::Resized: events_.push_back({EventKind::Exposed}); break;
    case Sf::KeyPressed: add_next_x11_press(); break;
    case Sf::MouseMoved: add_pointer(EventKind::PointerMove, event.mouseMove.x, event.mouseMove.y); break;
    case Sf::MouseLeft: add_pointer(EventKind::PointerMove, -1, -1); break;
    case Sf::MouseButtonPressed:
    case Sf::MouseButtonReleased:
      if (event.mouseButton.button != sf::Mouse::Left) break;
      add_pointer(event.type == Sf::MouseButtonPressed ? EventKind::PointerDown : EventKind::PointerUp,
                  event.mouseButton.x, event.mouseButton.y);
      break;
    case Sf::MouseWheelScrolled:
      events_.push_back({.kind = EventKind::Wheel, .at = {0, event.mouseWheelScroll.delta}});
      break;
    case Sf::JoystickButtonPressed: add_button(EventKind::KeyDown, event.joystickButton.button); break;
    case Sf::JoystickButtonReleased: add_button(EventKind::KeyUp, event.joystickButton.button); break;
    case Sf::JoystickMoved:
      add_axis(event.joystickMove.joystickId, event.joystickMove.axis, event.joystickMove.position);
      break;
    case Sf::JoystickDisconnected: unplug(); break;
    default: break;
  }
}

#endif

}  // namespace tenwide::ui
