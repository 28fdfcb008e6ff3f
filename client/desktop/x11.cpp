#include "client/desktop/x11.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "client/desktop/x11_keyboard.hpp"

// Last, because they define macros with everyday names.
#include <X11/XKBlib.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace tenwide::ui {
namespace {

/// SFML 2.5 works out the top edge from the screen's width, and only a window manager would put that right.
void keep_on_screen(Display* display, ::Window window) {
  XWindowAttributes place{};
  if (XGetWindowAttributes(display, window, &place) == 0) return;
  const int spare = HeightOfScreen(place.screen) - place.height;
  if (place.y > std::max(0, spare)) XMoveWindow(display, window, place.x, std::max(0, spare / 2));
}

}  // namespace

struct X11::Impl {
  std::unique_ptr<Display, int (*)(Display*)> display{XOpenDisplay(nullptr), XCloseDisplay};
  std::optional<X11Keyboard> keyboard;
};

X11::X11() : impl_(std::make_unique<Impl>()) {
  Display* display = impl_->display.get();
  const char* variable = std::getenv("DISPLAY");
  const std::string name = variable == nullptr ? "" : variable;
  if (display == nullptr) {
    throw std::runtime_error(
        (name.empty() ? "there is no display (DISPLAY is not set)" : "cannot open the display " + name) +
        ". The game needs a desktop with X11 or XWayland; tenwide-cli works in a terminal.");
  }
  int unused = 0;
  if (XQueryExtension(display, "GLX", &unused, &unused, &unused) == False) {
    throw std::runtime_error("the display " + name + " has no OpenGL (GLX), which the game needs.");
  }
  XkbSetDetectableAutoRepeat(display, True, nullptr);
  impl_->keyboard.emplace(display);
}

X11::~X11() = default;

void X11::attach(unsigned long window, Vec smallest) {
  Display* display = impl_->display.get();
  XSelectInput(display, window,
               ExposureMask | KeyPressMask | KeyReleaseMask | FocusChangeMask | VisibilityChangeMask);
  impl_->keyboard->attach(window);
  XSizeHints hints{};
  hints.flags = PMinSize;
  hints.min_width = static_cast<int>(smallest.x);
  hints.min_height = static_cast<int>(smallest.y);
  XSetWMNormalHints(display, window, &hints);
  keep_on_screen(display, window);
  XSync(display, False);
}

void X11::detach() {
  impl_->keyboard->attach(0);
  XSync(impl_->display.get(), False);
}

std::deque<InputEvent> X11::poll() {
  Display* display = impl_->display.get();
  X11Keyboard& keyboard = *impl_->keyboard;
  bool exposed = false;
  keyboard.begin();
  while (XPending(display) > 0) {
    XEvent event;
    XNextEvent(display, &event);
    exposed = exposed || event.type == Expose;
    keyboard.take(event);
  }
  std::deque<InputEvent> events = keyboard.end();
  if (exposed) events.push_back({InputEvent::Kind::Exposed});
  return events;
}

void X11::set_caret(std::optional<Rect> caret) {
  impl_->keyboard->text_input.set_caret(caret);
}

char32_t X11::legend_of(client::Key key) {
  if (client::is_gamepad(key)) return 0;
  const auto keycode = static_cast<KeyCode>(static_cast<unsigned>(key) + 8);
  KeySym lower = NoSymbol;
  KeySym upper = NoSymbol;
  XConvertCase(XkbKeycodeToKeysym(impl_->display.get(), keycode, 0, 0), &lower, &upper);
  // The key symbols of Latin-1 are its code points.
  if (upper > 0xFF) upper = lower;
  return upper > ' ' && upper <= 0xFF ? static_cast<char32_t>(upper) : 0;
}

}  // namespace tenwide::ui
