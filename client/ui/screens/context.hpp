#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "client/ui/paint/gui.hpp"
#include "client/ui/paint/sounds.hpp"
#include "client/ui/platform.hpp"
#include "client/ui/screens/current_server.hpp"
#include "client/ui/screens/preferences.hpp"
#include "client/ui/services.hpp"

namespace tenwide::ui {

class Context;
class DrawContext;

/// Something to be done once nothing is being drawn.
using Intent = std::function<void(Context&)>;

/// One page of the window. Only the top one of the stack is updated, drawn or given input.
class Screen {
 public:
  virtual ~Screen() = default;

  /// Says which screen it is, for tests.
  [[nodiscard]] virtual std::string_view name() const = 0;
  /// Which of its layouts it shows, if it has several.
  [[nodiscard]] virtual std::string_view phase() const { return {}; }
  /// If so, a session is started before its `update`, and a failed connection is shown over it.
  [[nodiscard]] virtual bool needs_server() const { return false; }
  /// The keys control a piece, so they should be read as often as they can be.
  [[nodiscard]] virtual bool playing() const { return false; }

  /// Sees input before the menus do. Returns whether it was used up. A held key's repeats never come here.
  virtual bool take(Context& /*context*/, const InputEvent& /*event*/) { return false; }
  /// Every turn of the loop, and between any change to the model and the next `draw`.
  virtual void update(Context& /*context*/) {}
  /// Changes nothing but what its own widgets hold. Whatever else the player asks for is queued.
  virtual void draw(DrawContext& context, Gui& gui) = 0;
  /// The server has refused a request, and the player has been told.
  virtual void refused(const pb::Refusal& /*refusal*/) {}
  /// The server has carried out a report or a moderator's act that was asked for over this screen.
  virtual void acted(Context& /*context*/, pb::Moderate::Act /*act*/) {}
  /// It is being taken off the stack.
  virtual void leave(Context& /*context*/) {}
  /// What a link would ask for to bring it back, if one can. The player's own game or room needs none.
  [[nodiscard]] virtual std::optional<LaunchOptions> link(const DrawContext& /*context*/) const {
    return std::nullopt;
  }

  WidgetId focus;
};

using ScreenPtr = std::unique_ptr<Screen>;

struct Notice {
  std::string title;
  std::string message;
};

/// A report or an act, or a list for the menu of its row.
struct ActRequest {
  pb::Moderate::Act act;
  pb::Moderated::Row row;
};

/// The game that this window hosts, as it was last seen.
struct HostedGame {
  HostingStatus status;
  int guests = 0;
  Millis seen_at = 0;
};

/// It has the form that Context::usual_name makes up for someone who has chosen none.
bool is_numbered_name(std::string_view name);

/// What the screens share, and may change while they are not being drawn.
class Context {
 public:
  Context(Platform& window, const Services& machine, const LaunchOptions& launch)
      : platform(window),
        services(machine),
        preferences(machine.settings, launch),
        server(machine),
        embedded_(launch.embed) {}

  /// There is then one server, no files, and no name until the visitor has chosen one.
  [[nodiscard]] bool in_browser() const {
#ifdef __wasm__
    return true;  // So the linker leaves the window's own screens out of the download.
#else
    return services.web_page != nullptr;
#endif
  }
  /// In a frame of another page, which shows only what is watched.
  [[nodiscard]] bool embedded() const { return embedded_; }

  client::Settings& settings() { return preferences.settings; }
  [[nodiscard]] const client::Settings& settings() const { return preferences.settings; }
  /// Whether this is a touch screen, and games on it are played by that scheme.
  [[nodiscard]] bool plays_by(client::TouchScheme scheme) const {
    return platform.touch_screen() && settings().touch.scheme == scheme;
  }
  void save_settings();
  void apply_language();
  /// Tells `server` what it needs to know of the settings.
  void configure_server();

  /// Starts a session unless there is one, and returns whether there is one now. A failure is shown.
  bool start_session();
  /// There is one whenever the top screen `needs_server`.
  client::Session& session() { return *server.session(); }
  const client::Model& model() { return session().model(); }
  /// The name in the settings. Without one, a plain name on this computer and a numbered one elsewhere,
  /// but none in a browser.
  std::optional<text::Name> usual_name(bool remote);
  /// Stores the name that the server has accepted.
  void keep_name();

  /// Connects again under this name, once no game depends on it.
  void reconnect_as(std::optional<text::Name> name) { reconnection_ = {std::move(name)}; }
  /// Call it where no screen on the stack shows a game.
  void reconnect_if_asked();

  /// A screen may call these on itself, in `update` or an intent: it lives until `destroy_closed_screens`.
  void push(ScreenPtr screen);
  void pop();
  void replace(ScreenPtr screen);
  /// Leaves every screen but the title.
  void go_to_title();
  /// The same, but the server keeps any game or room. The next session has this name.
  void disconnect_to_title(std::optional<text::Name> name);
  [[nodiscard]] Screen& top() const { return *stack_.back(); }
  /// The title first.
  [[nodiscard]] const std::vector<ScreenPtr>& screens() const { return stack_; }
  [[nodiscard]] bool on_title() const { return stack_.size() == 1; }
  void destroy_closed_screens() { closed_screens_.clear(); }

  /// Asks for a frame within this time. The request lasts until the next frame.
  void redraw_in(Millis delay) { redraw_at = std::min(redraw_at, now + delay); }
  void play(Cue cue);
  /// A few words that fade by themselves.
  void toast(std::string message);
  /// A dialog that waits to be read.
  void notify(std::string title, std::string message);
  /// Goes to the title screen and shows the error there.
  void fail(const ServiceError& error);

  Platform& platform;
  Services services;
  Preferences preferences;
  CurrentServer server;
  std::optional<HostedGame> hosted_game;
  /// The name that a link gave, while the visitor only watches. It is not claimed until they play.
  std::optional<text::Name> unclaimed_name;
  /// Of the game that the top screen shows. Its `update` sets it afresh each time.
  Mood mood;
  Millis now = 0;
  Millis redraw_at = 0;
  bool has_focus = true;
  std::vector<client::Key> keys_down;  ///< In the order pressed.
  bool wants_to_quit = false;
  std::string toast_text;
  Millis toast_until = 0;
  std::deque<Notice> notices;
  /// ActDialogs takes it.
  std::optional<ActRequest> act_request;

 private:
  struct Reconnection {
    std::optional<text::Name> name;
  };

  bool embedded_;
  std::optional<Reconnection> reconnection_;
  std::vector<ScreenPtr> stack_;
  std::vector<ScreenPtr> closed_screens_;
  std::map<Cue, std::vector<std::int16_t>> sounds_;
};

}  // namespace tenwide::ui
