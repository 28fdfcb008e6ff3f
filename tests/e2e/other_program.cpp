#include "tests/e2e/other_program.hpp"

#include <algorithm>
#include <stdexcept>

// Last, and in a unit of its own, because it defines macros with everyday names.
#include <X11/Xlib.h>

namespace tenwide::test {

struct OtherProgram::Impl {
  [[nodiscard]] Window open_window(unsigned side) const {
    const Window window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, side, side, 0, 0, 0);
    XMapRaised(display, window);
    return window;
  }

  Display* display = nullptr;
};

OtherProgram::OtherProgram(const VirtualDisplay& x_server) : impl_(std::make_unique<Impl>()) {
  impl_->display = XOpenDisplay(x_server.display().c_str());
  if (impl_->display == nullptr) throw std::runtime_error("cannot open the display " + x_server.display());
}

OtherProgram::~OtherProgram() {
  XCloseDisplay(impl_->display);
}

void OtherProgram::claim_hotkey(int keycode) {
  XGrabKey(impl_->display, keycode, AnyModifier, DefaultRootWindow(impl_->display), False, GrabModeAsync,
           GrabModeAsync);
  XSync(impl_->display, False);
}

void OtherProgram::stop_auto_repeat() {
  XAutoRepeatOff(impl_->display);
  XSync(impl_->display, False);
}

void OtherProgram::take_focus() {
  XSetInputFocus(impl_->display, impl_->open_window(1), RevertToParent, CurrentTime);
  XSync(impl_->display, False);
}

bool OtherProgram::has_input_method() const {
  Display* display = impl_->display;
  int count = 0;
  Atom* properties = XListProperties(display, DefaultRootWindow(display), &count);
  const bool found =
      std::count(properties, properties + count, XInternAtom(display, "XIM_SERVERS", False)) > 0;
  XFree(properties);
  return found;
}

void OtherProgram::change_root_property() {
  Display* display = impl_->display;
  XStoreName(display, DefaultRootWindow(display), "desktop");
  XSync(display, False);
}

void OtherProgram::lock_screen() {
  XGrabKeyboard(impl_->display, DefaultRootWindow(impl_->display), False, GrabModeAsync, GrabModeAsync,
                CurrentTime);
  static_cast<void>(impl_->open_window(4096));
  XSync(impl_->display, False);
}

}  // namespace tenwide::test
