#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "client/browser/browser_platform.hpp"
#include "client/browser/browser_services.hpp"
#include "client/browser/mirror.hpp"
#include "client/ui/screens/app.hpp"

namespace tenwide::browser {

struct PageStart {
  ui::LaunchOptions launch;
  locale::Language language{};
  client::Settings defaults;
  ui::Vec size;
  float pixel_ratio = 1;
};

struct PressedKey {
  client::Key place{};
  ui::KeyMeaning meaning;
  bool alt = false;
  char32_t character = 0;  ///< Or 0, if it types nothing.
};

/// Drives the App from a page's events and frames, as the window's main loop does.
class BrowserGame {
 public:
  explicit BrowserGame(const PageStart& start);

  /// Moves everything on, and draws if the picture has changed.
  void frame();
  /// Brings the page up to date with what the player has just done. It cannot wait for a frame, since a
  /// browser opens a keyboard or full screen only during the player's own event.
  void settle();

  void handle(const ui::InputEvent& event, double time_stamp);
  /// Returns whether the key is the game's, and so not the browser's.
  bool press(const PressedKey& key, double time_stamp);
  void operate(std::string_view id, const ui::Operation& operation);
  void go_back() { app_.go_back(services_.system.now()); }
  void follow(const ui::LaunchOptions& link) { app_.follow(link, services_.system.now()); }
  /// The network may be back, so a link that is down is tried again now.
  void reconnect();
  void full_screen_changed(bool full_screen, bool refused);
  /// What was shown has been lost, or no longer fits.
  void expose() { app_.handle({ui::InputEvent::Kind::Exposed}, services_.system.now()); }

  BrowserPlatform& platform() { return platform_; }

 private:
  [[nodiscard]] bool playing() { return app_.context().top().playing(); }
  [[nodiscard]] bool is_shortcut(const PressedKey& key);
  void assume_focus(Millis now);
  void update_page(Millis now);

  BrowserPlatform platform_;
  BrowserServices services_;
  ui::App app_;
  ui::RemappedKeys remapped_;
  Mirror mirror_;
  std::optional<std::pair<std::string, bool>> place_;
  Millis page_updated_at_ = 0;
  bool was_playing_ = false;
};

}  // namespace tenwide::browser
