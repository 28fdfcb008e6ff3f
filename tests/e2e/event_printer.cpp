// Opens the game's real window, with nothing in it, and prints its events of keys, text and focus, one a
// line. F1 gives it a caret, as a text field does, and F2 takes that away.
#include <chrono>
#include <iostream>
#include <thread>

#include "client/desktop/window.hpp"
#include "common/text/unicode.hpp"

int main() {
  using namespace tenwide;
  using enum ui::InputEvent::Kind;
  const auto window = ui::open_window({.smallest = {320, 480}, .icon_size = 1, .icon = {0, 0, 0, 0}});
  ui::Picture picture{.backdrop = ui::rgb(0xFFFFFF)};
  while (std::cout) {
    for (const ui::InputEvent& event : window->poll()) {
      if (event.kind == KeyDown) std::cout << "down " << client::name_of(event.key) << '\n';
      if (event.kind == KeyUp) std::cout << "up " << client::name_of(event.key) << '\n';
      if (event.kind == Text) std::cout << "text " << text::encode({&event.character, 1}) << '\n';
      if (event.kind == FocusLost) std::cout << "lost\n";
      if (event.key == client::Key::F1) picture.caret = ui::Rect{10, 10, 1, 16};
      if (event.key == client::Key::F2) picture.caret.reset();
      window->show(picture);
    }
    std::cout.flush();
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}
