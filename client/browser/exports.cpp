// What the page's JavaScript calls. It leaves a call's strings beforehand, in the order that they are taken.

#include <map>
#include <optional>
#include <string>

#include "client/browser/browser_game.hpp"
#include "client/browser/host.hpp"
#include "client/ui/screens/link.hpp"
#include "common/base/cut.hpp"
#include "common/locale/translate.hpp"

#define TENWIDE_EXPORT(name) __attribute__((export_name(#name))) exported_##name

namespace tenwide::browser {
namespace {

using InputKind = ui::InputEvent::Kind;

BrowserGame* game = nullptr;

client::Key take_key() {
  return client::key_from_name(host::take_string()).value_or(client::Key{});
}

/// Takes the fragment, and the page's host and port.
ui::LaunchOptions take_link() {
  ui::LaunchOptions launch = ui::parse_link(host::take_string());
  // The address is only for showing, so one that the window could not dial will do.
  const std::string place = host::take_string();
  launch.connect = wire::parse_address(place).value_or(wire::Address{place});
  return launch;
}

InputKind pointer_kind(std::string_view type) {
  if (type == "pointerdown") return InputKind::PointerDown;
  if (type == "pointerup") return InputKind::PointerUp;
  return type == "pointercancel" ? InputKind::PointerCancel : InputKind::PointerMove;
}

ui::Operation::Kind operation_kind(std::string_view name) {
  using enum ui::Operation::Kind;
  if (name == "focus") return Focus;
  if (name == "blur") return Blur;
  if (name == "text") return SetText;
  if (name == "submit") return Submit;
  return name == "value" ? SetValue : Press;
}

}  // namespace

char* TENWIDE_EXPORT(add_string)(std::size_t size) {
  return host::add_string(size);
}

/// Takes a language's tag, and its compiled catalogue. It may be called before `start`.
void TENWIDE_EXPORT(use_catalogue)() {
  static std::map<locale::Language, std::string> catalogues;
  const auto language = locale::language_from_tag(host::take_string());
  std::string compiled = host::take_string();
  if (!language) return;
  locale::use_catalogue(*language, catalogues.try_emplace(*language, std::move(compiled)).first->second);
  if (game != nullptr) game->expose();
}

/// Takes a link, and the browser's languages with commas between them.
void TENWIDE_EXPORT(start)(float width, float height, float pixel_ratio, bool reduced_motion) {
  PageStart start{.launch = take_link(), .size = {width, height}, .pixel_ratio = pixel_ratio};
  start.defaults.reduced_motion = reduced_motion;
  const std::string tags = host::take_string();
  std::optional<locale::Language> language;
  for (std::string_view rest = tags; !language && !rest.empty();) {
    language = locale::language_from_tag(cut_before(rest, ","));
  }
  start.language = language.value_or(locale::Language::English);
  // It lasts as long as the page.
  game = new BrowserGame(start);
}

void TENWIDE_EXPORT(frame)() {
  game->frame();
}

void TENWIDE_EXPORT(settle)() {
  game->settle();
}

void TENWIDE_EXPORT(resize)(float width, float height, float pixel_ratio) {
  game->platform().resize({width, height}, pixel_ratio);
  game->expose();
}

void TENWIDE_EXPORT(atlas_lost)() {
  game->platform().forget_glyphs();
  game->expose();
}

/// Takes the names of the key's place and of its meaning. Returns whether the key is the game's.
bool TENWIDE_EXPORT(key_down)(char32_t character, bool shift, bool ctrl, bool alt, double time_stamp) {
  PressedKey key{
      .place = take_key(), .meaning = {take_key(), shift, ctrl}, .alt = alt, .character = character};
  if (key.place == client::Key{}) key.place = key.meaning.key;
  return game->press(key, time_stamp);
}

/// Takes the name of its place.
void TENWIDE_EXPORT(key_up)(double time_stamp) {
  game->handle({InputKind::KeyUp, take_key()}, time_stamp);
}

/// Takes the name of the key's place.
void TENWIDE_EXPORT(key_legend)(char32_t legend) {
  game->platform().note_legend(take_key(), legend);
}

/// Takes its name.
void TENWIDE_EXPORT(pad_control)(bool down) {
  const client::Key key = take_key();
  if (key != client::Key{}) game->handle({down ? InputKind::KeyDown : InputKind::KeyUp, key}, host::clock());
}

/// Takes the event's type.
void TENWIDE_EXPORT(pointer)(float x, float y, int finger, double time_stamp) {
  game->handle({.kind = pointer_kind(host::take_string()),
                .at = {x, y},
                .finger = finger,
                .when = static_cast<Millis>(time_stamp)},
               time_stamp);
}

void TENWIDE_EXPORT(wheel)(float notches_up, double time_stamp) {
  game->handle({.kind = InputKind::Wheel, .at = {0, notches_up}}, time_stamp);
}

void TENWIDE_EXPORT(focus)(bool focused) {
  game->handle({focused ? InputKind::FocusGained : InputKind::FocusLost}, host::clock());
}

/// Takes the element's id, the operation's name, and its text.
void TENWIDE_EXPORT(operate)(int value) {
  const std::string id = host::take_string();
  game->operate(id, {operation_kind(host::take_string()), host::take_string(), value});
}

void TENWIDE_EXPORT(go_back)() {
  game->go_back();
}

/// Takes a link.
void TENWIDE_EXPORT(follow)() {
  game->follow(take_link());
}

void TENWIDE_EXPORT(reconnect)() {
  game->reconnect();
}

void TENWIDE_EXPORT(full_screen_changed)(bool full_screen, bool refused) {
  game->full_screen_changed(full_screen, refused);
}

}  // namespace tenwide::browser
