#pragma once

#include <functional>
#include <memory>
#include <string>

#include "client/ui/screens/app.hpp"
#include "tests/support/paper_desktop.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::ui {

using client::Key;

/// All the text of a picture made on a PaperDesktop, in the order drawn.
std::string text_in(const Picture& picture);

/// Someone at the real App, with real servers behind it and no display in front.
class Player {
 public:
  Player() = default;
  explicit Player(const Launch& launch) { open(launch); }

  /// Opens the game on this player's own settings and data. It ends a game that is open first.
  void open(const Launch& launch = {});
  /// Plays on this server under this name.
  static Launch on(const std::string& address, std::string_view name);

  App& app() { return *app_; }
  client::Settings& settings() { return app_->context().settings(); }
  client::Session& session() { return app_->context().session(); }
  const client::Model& model() { return session().model(); }
  const rules::Board& board() { return *session().own_board(); }
  std::string_view screen() { return app_->context().top().name(); }

  /// Runs this player's window, and their companions', until the answer is yes or patience runs out.
  bool until(const std::function<bool()>& condition);
  /// Waits for these words to be on the screen.
  bool sees(std::string_view words);
  bool reaches(std::string_view screen_name);
  /// Waits until keys steer a piece.
  bool plays();
  /// Waits for the next frame, and gives its text.
  std::string text();

  void send(const Event& event);
  void tap(Key key);
  void type(std::u32string_view characters);
  /// Waits for the widget, and throws if it does not come. `across` is a share of its width.
  void click(std::string_view key, int index = 0, float across = 0.5F);
  /// In the canvas's units.
  void drag(Vec from, Vec to);
  /// Drops one piece where the bot would, and waits for the server to agree.
  void place_well();
  void top_out();

  test::PaperDesktop desktop;
  test::TempFolder home;
  std::vector<Player*> companions;

 private:
  void step();
  void use_home() const;
  [[nodiscard]] Vec pixels_of(Vec units) const;

  std::unique_ptr<App> app_;
};

}  // namespace tenwide::ui
