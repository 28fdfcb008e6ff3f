#include "client/desktop/x11_text_input.hpp"

#include <langinfo.h>

#include <clocale>
#include <cstdlib>
#include <utility>

#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

constexpr const char* kNoInputMethod = "@im=none";

/// Xlib chooses its compose table by the locale, and only those of UTF-8 go beyond one alphabet.
void use_unicode_locale() {
  for (const char* name : {"", "C.UTF-8", "en_US.UTF-8"}) {
    if (std::setlocale(LC_CTYPE, name) != nullptr && std::string_view(nl_langinfo(CODESET)) == "UTF-8" &&
        XSupportsLocale() == True) {
      return;
    }
  }
  std::setlocale(LC_CTYPE, "C");
}

/// A message to an input method that has just ended is an error, for which Xlib would end the program.
void forgive_missing_windows() {
  static const XErrorHandler usual = XSetErrorHandler([](Display* display, XErrorEvent* error) {
    return error->error_code == BadWindow ? 0 : usual(display, error);
  });
}

/// The input method shows unfinished text and its choices in a window of its own.
XIC new_input_context(XIM method, ::Window window) {
  if (method == nullptr || window == 0) return nullptr;
  XIC context = XCreateIC(method, XNInputStyle, XIMPreeditNothing | XIMStatusNothing, XNClientWindow, window,
                          XNFocusWindow, window, nullptr);
  if (context != nullptr) XUnsetICFocus(context);
  return context;
}

}  // namespace

X11TextInput::X11TextInput(Display* display) : display_(display) {
  if (const char* modifiers = std::getenv("XMODIFIERS")) modifiers_ = modifiers;
  // Otherwise SFML would hand every key to the input method a second time.
  ::setenv("XMODIFIERS", kNoInputMethod, 1);
  use_unicode_locale();
  XSetLocaleModifiers(kNoInputMethod);
  own_.method = XOpenIM(display_, nullptr, nullptr, nullptr);
}

X11TextInput::~X11TextInput() {
  attach(0);
  for (XIM method : {users_.method, own_.method}) {
    if (method != nullptr) XCloseIM(method);
  }
}

void X11TextInput::connect() {
  if (users_.method != nullptr || modifiers_.empty() || modifiers_ == kNoInputMethod) return;
  XSetLocaleModifiers(modifiers_.c_str());
  users_.method = XOpenIM(display_, nullptr, nullptr, nullptr);
  XSetLocaleModifiers(kNoInputMethod);
  if (users_.method == nullptr) return;
  forgive_missing_windows();
  // When the input method's program ends, Xlib frees all that belongs to it.
  XIMCallback ended{reinterpret_cast<XPointer>(this), [](XIM, XPointer self, XPointer) {
                      auto& input = *reinterpret_cast<X11TextInput*>(self);
                      if (input.uses_input_method()) input.active_ = nullptr;
                      input.users_ = {};
                    }};
  XSetIMValues(users_.method, XNDestroyCallback, &ended, nullptr);
  users_.context = new_input_context(users_.method, window_);
}

void X11TextInput::choose() {
  XIC wanted = caret_ && users_.context != nullptr ? users_.context : own_.context;
  if (!focused_) wanted = nullptr;
  if (wanted == active_) return;
  if (active_ != nullptr) XUnsetICFocus(active_);
  if (wanted != nullptr) XSetICFocus(wanted);
  active_ = wanted;
}

void X11TextInput::attach(::Window window) {
  window_ = window;
  active_ = nullptr;
  for (Method* each : {&users_, &own_}) {
    if (each->context != nullptr) XDestroyIC(each->context);
    each->context = new_input_context(each->method, window);
  }
  set_focus(window != 0);
}

void X11TextInput::set_focus(bool focused) {
  focused_ = focused;
  if (focused && caret_) connect();
  choose();
}

void X11TextInput::set_caret(std::optional<Rect> caret) {
  if (caret && !caret_) connect();
  // What was left unfinished in one field is not for the next.
  if (!caret && uses_input_method()) XFree(Xutf8ResetIC(active_));
  const bool moved = std::exchange(caret_, caret) != caret;
  choose();
  if (!moved || !caret || !uses_input_method()) return;
  XPoint spot{static_cast<short>(caret->x), static_cast<short>(caret->bottom())};
  XVaNestedList attributes = XVaCreateNestedList(0, XNSpotLocation, &spot, nullptr);
  XSetICValues(active_, XNPreeditAttributes, attributes, nullptr);
  XFree(attributes);
}

std::u32string X11TextInput::text_of(XKeyEvent& press) {
  choose();
  XIC context = active_ != nullptr ? active_ : own_.context;
  if (context == nullptr) return {};
  std::string utf8(64, '\0');
  Status status = 0;
  const auto look_up = [&] {
    return Xutf8LookupString(context, &press, utf8.data(), static_cast<int>(utf8.size()), nullptr, &status);
  };
  utf8.resize(static_cast<std::size_t>(look_up()));
  if (status == XBufferOverflow) utf8.resize(static_cast<std::size_t>(look_up()));
  return text::decode(utf8).value_or(U"");
}

}  // namespace tenwide::ui
