#include "tests/e2e/virtual_display.hpp"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <stdexcept>

#include "client/ui/theme.hpp"

namespace tenwide::test {
namespace {

Arguments joined(Arguments first, const Arguments& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Environment window_environment(const VirtualDisplay& x_server, const TempFolder& home,
                               Environment environment) {
  environment.merge(home_in(home.path()));
  // The GL driver trips the leak checker.
  environment.insert({{"DISPLAY", x_server.display()},
                      {"XMODIFIERS", ""},
                      {"ALSOFT_DRIVERS", "null"},
                      {"LP_NUM_THREADS", "0"},
                      {"ASAN_OPTIONS", "detect_leaks=0"}});
  return environment;
}

}  // namespace

VirtualDisplay::VirtualDisplay()
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "1280x480x24", "-nolisten", "tcp", "-noreset"}) {
  const auto number = server_.read_line();
  if (!number) throw std::runtime_error("Xvfb did not start: " + server_.errors());
  display_ = ":" + *number;
}

VirtualDisplay::~VirtualDisplay() {
  // Unlike a kill, this lets it remove its socket.
  server_.signal(SIGTERM);
  eventually([&] { return !server_.running(); });
}

std::string VirtualDisplay::output_of(const Arguments& command) const {
  constexpr int kNotFound = 127;
  Finished finished = run(command, "", {{"DISPLAY", display_}});
  if (finished.status == kNotFound) throw std::runtime_error(command.front() + " is not installed");
  return std::move(finished.output);
}

void VirtualDisplay::run_checked(const Arguments& command) const {
  const Finished finished = run(command, "", {{"DISPLAY", display_}});
  if (finished.status != 0) throw std::runtime_error(command.front() + " failed: " + finished.errors);
}

GameWindow::GameWindow(VirtualDisplay& x_server, const Arguments& flags, const Environment& more,
                       std::string_view name)
    : x_server_(x_server),
      process_(joined({program(name)}, flags), window_environment(x_server, home_, more)) {
  const bool opened = eventually([&] {
    id_ = x_server.output_of({"xdotool", "search", "--onlyvisible", "--limit", "1", "--name", "^Tenwide"});
    return !id_.empty() || !process_.running();
  });
  if (!opened || id_.empty()) throw std::runtime_error("no window opened: " + process_.errors());
  id_.pop_back();
  // It is renamed so that the next search finds the next window.
  x_server.run_checked({"xdotool", "set_window", "--name", "found", id_});
  // With no window manager to keep them apart, the window must not move itself afterwards: it has drawn.
  eventually([&] { return lit_pixels({0, 0, 853, 480}) > 0; });
  first_place_ = x_server.output_of({"xdotool", "getwindowgeometry", "--shell", id_});
  x_server.run_checked({"xdotool", "windowsize", id_, "320", "480", "windowmove", id_,
                        std::to_string(320 * x_server.windows_++), "0"});
}

void GameWindow::press(const Arguments& keys) const {
  x_server_.run_checked(joined({"xdotool", "windowfocus", "--sync", id_, "key", "--delay", "40"}, keys));
}

std::string GameWindow::pixels(ui::Rect area) const {
  const auto whole = [](float number) { return std::to_string(static_cast<int>(number)); };
  const std::string crop = whole(area.w) + "x" + whole(area.h) + "+" + whole(area.x) + "+" + whole(area.y);
  return x_server_.output_of({"import", "-silent", "-window", id_, "-crop", crop, "-depth", "8", "rgb:-"});
}

int GameWindow::lit_pixels(ui::Rect area) const {
  const std::string bytes = pixels(area);
  int lit = 0;
  for (std::size_t at = 0; at + 2 < bytes.size(); at += 3) {
    const auto bright = [](char channel) { return static_cast<unsigned char>(channel) > 200; };
    lit += std::ranges::any_of(bytes.substr(at, 3), bright) ? 1 : 0;
  }
  return lit;
}

bool GameWindow::has_main_button(ui::Rect area) const {
  // Its face is shaded, and so is only near the accent. The yellow tile is further from that.
  const auto near = [](char seen, int wanted) {
    return std::abs(static_cast<unsigned char>(seen) - wanted) <= 20;
  };
  constexpr ui::Colour kWanted = ui::theme::kAccent;
  const std::string seen = pixels(area);
  for (std::size_t at = 0; at + 2 < seen.size(); at += 3) {
    if (near(seen[at], kWanted.r) && near(seen[at + 1], kWanted.g) && near(seen[at + 2], kWanted.b))
      return true;
  }
  return false;
}

bool GameWindow::has(ui::Colour colour, ui::Rect area) const {
  const std::string pixel{static_cast<char>(colour.r), static_cast<char>(colour.g),
                          static_cast<char>(colour.b)};
  return pixels(area).find(pixel) != std::string::npos;
}

}  // namespace tenwide::test
