#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "client/ui/screens/app.hpp"
#include "tests/client/ui/explore/simulated_services.hpp"
#include "tests/client/ui/explore/world.hpp"
#include "tests/client/ui/fake_web_page.hpp"
#include "tests/support/headless_platform.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::explore {

using client::Key;
using Widget = ui::Gui::PlacedWidget;

/// What the window shows.
struct Place {
  std::string screen;
  std::string phase;
  std::string dialog;  ///< Its title and where the sources open it.

  [[nodiscard]] bool is_title() const { return screen == "title" && dialog.empty(); }
  [[nodiscard]] std::string text() const;
  auto operator<=>(const Place&) const = default;
};

/// Someone at the real App, with a home folder of their own and a World behind it.
class User {
 public:
  /// They are numbered from 1.
  static constexpr int kFingers = 3;

  explicit User(std::uint64_t seed, Offline offline = Offline::Simulated);

  /// Ends the program, if it is running, and starts it. Options from a link start it as in a browser.
  void open(ui::LaunchOptions launch);
  /// Flags for the dedicated server.
  static ui::LaunchOptions online();
  /// Leaves the user with secrets for the dedicated server and one other, which can be said to be the same.
  static void meet_two_servers();
  /// Starts it on a settings file with these contents, or on none. Later starts find the file as it was
  /// before.
  void open_with_settings(const std::optional<std::string>& contents);

  /// Starts a step, and records it with the place at which it was taken.
  void note(const std::string& step);
  [[nodiscard]] const std::vector<std::string>& steps() const { return steps_; }

  /// Lets time pass, and checks every frame. It ends early once `enough` says so.
  void wait(Millis duration, const std::function<bool()>& enough = {});
  void send(const ui::InputEvent& event);
  void tap(Key key);
  void tap(client::Command command);
  void let_go_of_everything();
  void type(std::string_view utf8);
  /// In the canvas's units. On a touch screen, with a finger.
  void drag(ui::Vec from, ui::Vec to);
  bool operate(const std::string& id, const ui::Operation& operation = {});
  void go_back();
  void resize(ui::Vec pixels);
  /// Each of these returns whether the widget answered. A text field is also given a word.
  bool click(const Widget& widget);
  bool reach_by_keys(const Widget& widget);

  /// As the last frame showed them. The App may have moved on.
  [[nodiscard]] Place place() const { return place_; }
  [[nodiscard]] std::vector<Widget> widgets() const { return widgets_; }
  /// Null until a screen has needed the server.
  [[nodiscard]] client::Session* session() const { return app_->context().server.session(); }
  [[nodiscard]] Millis now() const;
  [[nodiscard]] ui::App& app() const { return *app_; }

  World world;
  Dice& dice = world.dice;
  test::HeadlessPlatform platform;
  ui::FakeWebPage web_page;
  std::set<Place> places_seen;
  int times_opened = 0;

 private:
  void fill_home();
  [[nodiscard]] Place place_of_app() const;
  void show();
  void frame(Millis duration);
  void fill_in(const Widget& widget);

  Offline offline_;
  test::TempFolder home_;
  std::set<Key> held_;
  Place place_;
  std::vector<Widget> widgets_;
  std::vector<std::string> steps_;
  std::optional<SimulatedServices> services_;
  std::unique_ptr<ui::App> app_;
};

}  // namespace tenwide::explore
