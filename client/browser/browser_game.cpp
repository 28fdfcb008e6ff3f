#include "client/browser/browser_game.hpp"

#include <algorithm>

#include "client/browser/host.hpp"
#include "client/ui/paint/words.hpp"

namespace tenwide::browser {
namespace {

/// While a game is played its clock changes in every frame, and the page's elements need not keep up.
constexpr Millis kPageIntervalInPlay = 500;

bool is_function_key(client::Key key) {
  using enum client::Key;
  return (key >= F1 && key <= F10) || key == F11 || key == F12;
}

bool is_ctrl_or_alt(client::Key key) {
  using enum client::Key;
  return key == LeftCtrl || key == RightCtrl || key == LeftAlt || key == RightAlt;
}

}  // namespace

BrowserGame::BrowserGame(const PageStart& start)
    : platform_(start.size, start.pixel_ratio),
      services_(start.language, start.defaults),
      app_(platform_, services_.all(), start.launch) {}

void BrowserGame::frame() {
  if (platform_.renew_glyphs()) expose();
  const Millis now = services_.system.now();
  const bool drew = app_.step(now);
  if (drew) {
    platform_.show(app_.picture());
    // The App counts the time to its next picture from the step after this one.
    app_.step(now);
  }
  const bool still_playing = std::exchange(was_playing_, playing()) && playing();
  // The page's layout costs as much as a picture, so it waits a while for a frame that has none.
  if (!still_playing || now >= page_updated_at_ + kPageIntervalInPlay * (drew ? 2 : 1)) update_page(now);
}

void BrowserGame::settle() {
  ui::Context& context = app_.context();
  // This sends the inputs that are due.
  if (client::Session* session = context.server.session()) session->idle_time(0);
  if (playing()) return;
  platform_.set_full_screen(context.settings().full_screen);
  app_.redraw();
  context.redraw_in(0);
  update_page(context.now);
}

void BrowserGame::update_page(Millis now) {
  page_updated_at_ = now;
  mirror_.update(app_.elements());
  std::pair place(app_.link(), app_.can_go_back());
  if (place == place_) return;
  host::set_place(place.first, place.second);
  place_ = std::move(place);
}

/// Browsers do not always say that a page has the focus again, but a player's press shows it.
void BrowserGame::assume_focus(Millis now) {
  if (!app_.context().has_focus) app_.handle({ui::InputEvent::Kind::FocusGained}, now);
}

void BrowserGame::handle(const ui::InputEvent& event, double time_stamp) {
  using enum ui::InputEvent::Kind;
  if (event.kind == PointerDown || (event.kind == KeyDown && !client::is_gamepad(event.key))) {
    assume_focus(services_.system.time_of(time_stamp));
  }
  app_.handle(remapped_.apply(event, app_.context().settings().bindings),
              services_.system.time_of(time_stamp));
}

/// A key with Ctrl or Alt is the browser's, unless both it and that modifier are moving a piece.
bool BrowserGame::is_shortcut(const PressedKey& key) {
  if (is_ctrl_or_alt(key.place) || !(key.meaning.ctrl || key.alt)) return false;
  const ui::Context& context = app_.context();
  const auto moves = [&](client::Key held) {
    const auto command = context.settings().bindings.command_of(held);
    return command && client::action_of(*command);
  };
  const auto modifier_moves = [&](client::Key held) { return is_ctrl_or_alt(held) && moves(held); };
  return !playing() || !moves(key.place) || std::ranges::none_of(context.keys_down, modifier_moves);
}

bool BrowserGame::press(const PressedKey& key, double time_stamp) {
  // The browser has a full screen of its own on F11.
  if (key.meaning.key == client::Key::F11 || is_shortcut(key)) return false;
  using enum ui::InputEvent::Kind;
  if (key.place != client::Key{})
    handle({.kind = KeyDown, .key = key.place, .meaning = key.meaning}, time_stamp);
  if (key.character != 0)
    handle({.kind = Text, .character = key.character, .meaning = key.meaning}, time_stamp);
  if (app_.context().settings().bindings.command_of(key.place)) return true;
  return key.place != client::Key{} && !is_function_key(key.place) && !is_ctrl_or_alt(key.place);
}

void BrowserGame::operate(std::string_view id, const ui::Operation& operation) {
  if (operation.kind == ui::Operation::Kind::Press) assume_focus(services_.system.now());
  app_.operate(id, operation, services_.system.now());
  update_page(app_.context().now);
}

void BrowserGame::reconnect() {
  frame();
  client::Session* session = app_.context().server.session();
  if (session != nullptr && session->model().link.state == client::LinkState::Reconnecting) session->retry();
}

void BrowserGame::full_screen_changed(bool full_screen, bool refused) {
  platform_.note_full_screen(full_screen);
  app_.context().settings().full_screen = full_screen;
  if (refused)
    app_.context().toast(ui::tr("This browser refuses full screen. Add the game to your home screen."));
  expose();
}

}  // namespace tenwide::browser
