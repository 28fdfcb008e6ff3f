#include "client/ui/screens/app.hpp"

#include <algorithm>
#include <limits>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/first_screens.hpp"
#include "client/ui/screens/link.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/shown_link.hpp"

namespace tenwide::ui {
namespace {

/// The shortest time between frames: about 144 a second.
constexpr Millis kShortestFrame = 7;
/// Messages from the server come in bursts, so they are drawn at a lower rate than key presses are.
constexpr Millis kServerUpdateFrame = 16;
constexpr Millis kLongestWaitInGame = 2;
constexpr Millis kLongestWaitInMenu = 25;

bool is_of_pointer(const InputEvent& event) {
  using enum InputEvent::Kind;
  return event.kind == PointerMove || event.kind == PointerDown || event.kind == PointerUp ||
         event.kind == PointerCancel;
}

void track_keys(std::vector<client::Key>& down, const InputEvent& event) {
  switch (event.kind) {
    case InputEvent::Kind::KeyDown: down.push_back(event.key); break;
    case InputEvent::Kind::KeyUp: std::erase(down, event.key); break;
    case InputEvent::Kind::FocusLost: down.clear(); break;
    case InputEvent::Kind::GamepadGone: std::erase_if(down, client::is_gamepad); break;
    default: break;
  }
}

}  // namespace

App::App(Platform& platform, const Services& services, const LaunchOptions& launch)
    : context_(platform, services, launch), canvas_(platform) {
  context_.now = services.system.now();
  context_.apply_language();
  context_.configure_server();
  context_.push(title_screen(services.system));
  if (const auto& problem = context_.preferences.problem(); problem && !launch.embed) {
    context_.notify(
        tr("Settings not read"),
        *problem + "\n" +
            (context_.in_browser() ? tr("The defaults are in use.")
                                   : tr("The defaults are in use, and the file will be left as it is.")));
  }
  open_first_screens(context_, launch);
}

std::string App::link() const {
  return fragment_of(shown_link(context_));
}

void App::follow(const LaunchOptions& link, Millis now) {
  context_.now = now;
  follow_link(context_, link);
}

bool App::handle_own(const InputEvent& event) {
  using enum InputEvent::Kind;
  if (event.kind == Exposed) exposed_ = true;
  if (event.kind == Closed) overlays_.ask_to_close(context_);
  if (event.kind == FocusLost || event.kind == FocusGained) context_.has_focus = event.kind == FocusGained;
  if (event.kind == FocusLost && gui_.pointer_state().down()) withdraw_pointer();
  if (event.kind != KeyDown) return false;
  if (event.meant_key() == client::Key::F11) {
    context_.settings().full_screen = !context_.settings().full_screen;
    context_.save_settings();
    return true;
  }
  // A gamepad is heard by every window.
  return client::is_gamepad(event.key) && !context_.has_focus;
}

LateKeyFilter::Target App::key_target() const {
  const Screen& screen = context_.top();
  if (overlays_.covering(context_)) return {.focus = overlays_.focus};
  return {screen.name(), screen.focus, screen.playing()};
}

bool App::offer_to_screen(const InputEvent& event) {
  if (late_keys_.stops(event, key_target(), context_.settings().bindings, context_.now)) return true;
  const bool starts_something =
      event.kind == InputEvent::Kind::KeyDown || event.kind == InputEvent::Kind::PointerDown;
  if (starts_something && overlays_.covering(context_)) return false;
  InputEvent in_units = event;
  if (event.kind != InputEvent::Kind::Wheel) in_units.at = event.at * (1 / canvas_.scale());
  if (!context_.top().take(context_, in_units)) return false;
  late_keys_.note_used(event);
  acted_ = true;
  update_screens();
  return true;
}

void App::withdraw_pointer() {
  menu_finger_ = 0;
  gui_.cancel_press();
  gui_.pointer_state().withdraw();
}

void App::handle_pointer(const InputEvent& event) {
  using enum InputEvent::Kind;
  const bool finger = event.finger != 0;
  const bool used = offer_to_screen(event);
  if (event.kind == PointerDown) {
    if (finger) keys_in_use_ = false;
    if (used || (menu_finger_ != 0 && menu_finger_ != event.finger)) return;
    menu_finger_ = event.finger;
    gui_.put_down(event.at, finger, context_.now);
    perform({Gesture::Kind::Press});
    return;
  }
  if (event.finger != menu_finger_) return;
  if (event.kind == PointerCancel) return withdraw_pointer();
  gui_.pointer_state().move(event.at, context_.now);
  if (event.kind == PointerMove) return;
  gui_.pointer_state().lift();
  if (!used) perform({Gesture::Kind::Release});
  gui_.cancel_press();
  if (finger) withdraw_pointer();
}

void App::handle(const InputEvent& event, Millis now) {
  context_.now = now;
  const bool repeat = keys_.note(event);
  if (repeat && !keys_.repeats(event.key)) return;
  context_.redraw_in(0);
  update_screens();
  if (is_of_pointer(event)) return handle_pointer(event);
  if (!repeat) {
    if (handle_own(event)) return;
    track_keys(context_.keys_down, event);
    if (offer_to_screen(event)) return;
  }
  if (event.kind == InputEvent::Kind::KeyDown && MenuKeys::navigates(event.meant_key())) keys_in_use_ = true;
  perform(keys_.gesture_of(event, context_.platform, now));
}

void App::update_screens() {
  overlays_.update_acts(context_);
  for (Screen* updated = nullptr; updated != &context_.top();) {
    updated = &context_.top();
    context_.mood = {};
    if (!updated->needs_server() || context_.start_session()) updated->update(context_);
  }
  ambience_.update(context_);
  if (key_target().playing) late_keys_.note_play(context_.now);
}

bool App::perform(Gesture gesture) {
  if (gesture.kind == Gesture::Kind::None) return false;
  // The focus has to be settled on whatever is on top now.
  redraw();
  context_.redraw_in(0);
  const bool typing = gesture.kind == Gesture::Kind::Type || gesture.kind == Gesture::Kind::SetText;
  // What the player has neither seen nor asked for cannot be what they meant. Text only goes where it was
  // going.
  if (changed_ && !acted_ && !typing) return false;
  acted_ = true;
  pass(std::move(gesture));
  if (typing && gui_.gesture().kind == Gesture::Kind::None)
    late_keys_.note_typing(key_target(), context_.now);
  if (const std::string copied = gui_.take_copied(); !copied.empty()) context_.platform.set_clipboard(copied);
  return true;
}

bool App::pass(Gesture gesture) {
  Screen& screen = context_.top();
  const bool covered = overlays_.covering(context_);
  WidgetId& focus = covered ? overlays_.focus : screen.focus;
  const WidgetId before = focus;
  const std::pair showing(screen.name(), screen.phase());
  DrawContext drawing(context_);
  const Platform& platform = context_.platform;
  canvas_.begin(platform.size(), {platform.pixel_ratio(), platform.touch_screen()});
  canvas_.set_piece_colours(context_.settings().piece_colours);
  ambience_.draw_sky(context_, canvas_);
  gui_.set_shows_focus(keys_in_use_ || !canvas_.touch());
  gui_.begin(std::move(gesture), focus, context_.now);
  gui_.set_covered(covered);
  screen.draw(drawing, gui_);
  canvas_.set_hidden(false);
  ambience_.draw_entrance(context_, canvas_);
  gui_.set_covered(!covered);
  overlays_.draw(drawing, gui_);
  focus = gui_.end();
  outline_stale_ = true;
  if (screen_and_phase_.first != showing.first || gui_.dialog_changed()) gui_.forget_choice();
  const bool moved_on = std::exchange(screen_and_phase_, showing) != showing || gui_.dialog_changed();
  if (moved_on) {
    changed_ = true;
    gui_.cancel_press();
  }

  if (gui_.moving()) context_.redraw_in(0);
  if (const auto delay = drawing.redraw_delay()) context_.redraw_in(*delay);
  for (const Intent& intent : drawing.intents()) intent(context_);
  if (drawing.intents().empty()) return focus != before || moved_on;
  update_screens();
  return true;
}

void App::redraw() {
  context_.redraw_at = std::numeric_limits<Millis>::max();
  if (pass({}) && pass({})) context_.redraw_in(0);
}

bool App::step(Millis now) {
  context_.now = now;
  // Counted from when the last frame had been shown, so that a slow display still leaves time for the keys.
  if (std::exchange(showing_, false)) drawn_at_ = now;
  update_screens();
  if (auto repeat = keys_.gamepad_repeat(now)) perform(std::move(*repeat));
  if (client::Session* session = context_.server.session(); session != nullptr && session->update(now)) {
    context_.redraw_in(drawn_at_ + kServerUpdateFrame - now);
  }
  overlays_.update(context_);
  if (closed()) return false;
  update_screens();
  ambience_.play_music(context_);
  if (std::exchange(context_.wants_to_quit, false)) overlays_.ask_to_close(context_);
  context_.platform.set_full_screen(context_.settings().full_screen);
  if (closed() || now < context_.redraw_at || now < drawn_at_ + kShortestFrame) return false;

  redraw();
  context_.destroy_closed_screens();
  changed_ = acted_ = false;
  drawn_at_ = now;
  if (!std::exchange(exposed_, false) && picture() == shown_) return false;
  shown_ = picture();
  showing_ = true;
  return true;
}

Millis App::idle_time() const {
  const Millis most = context_.top().playing() ? kLongestWaitInGame : kLongestWaitInMenu;
  return std::clamp<Millis>(std::max(context_.redraw_at, drawn_at_ + kShortestFrame) - context_.now, 1, most);
}

}  // namespace tenwide::ui
