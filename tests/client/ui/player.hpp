#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/desktop/desktop_services.hpp"
#include "client/ui/screens/app.hpp"
#include "tests/client/ui/fake_web_page.hpp"
#include "tests/support/headless_platform.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::ui {

using client::Key;

/// All the text of a picture made on a HeadlessPlatform, in the order drawn.
std::string text_in(const Picture& picture);

/// Someone at the real App, with real servers behind it and no display in front.
class Player {
 public:
  Player() = default;
  explicit Player(const LaunchOptions& launch) { open(launch); }

  /// Opens the game on this player's own settings and data. It ends a game that is open first.
  /// Options from a link open it as in a browser.
  void open(const LaunchOptions& launch = {});
  /// Plays on this server under this name.
  static LaunchOptions on(const std::string& address, std::string_view name);

  App& app() { return *app_; }
  client::Settings& settings() { return app_->context().settings(); }
  /// Starts one if no screen has yet.
  client::Session& session();
  const client::Model& model() { return session().model(); }
  const rules::Board& board() { return *session().own_board(); }
  [[nodiscard]] bool has(std::string_view key, int index = 0) const {
    return app_->gui().place_of({key, index}).has_value();
  }
  /// The key of the widget that has the focus in the next frame.
  std::string_view focused();
  std::string_view phase() { return app_->context().top().phase(); }
  std::string_view screen() { return app_->context().top().name(); }

  /// Runs this player's window, and their companions', until the answer is yes or patience runs out.
  bool until(const std::function<bool()>& condition);
  /// Waits for these words to be on the screen.
  bool sees(std::string_view words);
  bool reaches(std::string_view screen_name);
  /// Waits until keys control a piece.
  bool plays();
  /// Waits for the next frame, and gives its text.
  std::string text();

  void send(const InputEvent& event);
  void tap(Key key);
  void type(std::u32string_view characters);
  /// As a keyboard does it: each key goes down, types its character and comes up. Takes letters and spaces.
  void type_keys(std::string_view letters);
  /// Taps the keys in turn, with no pause between them however slow the machine, until the answer is yes.
  bool mash(const std::vector<Key>& keys, const std::function<bool()>& condition);
  /// Presses Escape, and gives up any game whose menu that opens. Returns whether the title was reached.
  bool escapes();
  /// Waits for the widget, and throws if it does not come. `across` is a share of its width.
  void click(std::string_view key, int index = 0, float across = 0.5F);
  /// In the canvas's units.
  void drag(Vec from, Vec to);
  [[nodiscard]] Vec pixels_of(Vec units) const;
  /// Drops one piece where the bot would, and waits for the server to agree.
  void place_well();
  void top_out();

  test::HeadlessPlatform platform;
  FakeWebPage web_page;
  test::TempFolder home;
  std::vector<Player*> companions;

 private:
  void step();
  void use_home() const;

  std::optional<DesktopServices> services_;
  std::unique_ptr<App> app_;
};

}  // namespace tenwide::ui
