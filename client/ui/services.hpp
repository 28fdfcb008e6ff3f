#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "client/session/settings.hpp"
#include "client/session/transport.hpp"
#include "common/base/millis.hpp"
#include "common/bot/bot.hpp"
#include "common/locale/language.hpp"
#include "common/replay/error.hpp"
#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "common/rules/random.hpp"
#include "common/text/name.hpp"
#include "common/wire/address.hpp"

/// What the screens need from the machine, apart from its window. Nothing here throws, and everything is
/// called from one thread.
namespace tenwide::ui {

struct ServiceError {
  std::string text;  ///< In English, for the player to read.
};

template <typename Value>
using OrError = std::variant<Value, ServiceError>;

/// Work that may take longer than a frame. Destroying it discards the result.
template <typename Value>
class Job {
 public:
  virtual ~Job() = default;
  /// Nothing until the work is done. It does not block, and is not called again once it has given the result.
  virtual std::optional<Value> poll() = 0;
};

struct QrCode {
  int side = 0;         ///< In modules, without the margin. 0 if there is no code.
  std::string modules;  ///< Row by row: '1' for a dark one, and '0' for a light one.

  [[nodiscard]] bool dark(int x, int y) const {
    const int index = y * side + x;
    return modules[static_cast<std::size_t>(index)] == '1';
  }
};

class System {
 public:
  virtual ~System() = default;

  /// The steady clock whose times are given to the App.
  [[nodiscard]] virtual Millis now() const = 0;
  virtual rules::Seed random_seed() = 0;
  [[nodiscard]] virtual locale::Language language() const = 0;
  /// In the user's time zone, such as 2026-01-31.
  [[nodiscard]] virtual std::string date_text(std::int64_t unix_ms) const = 0;
  /// A browser has none until it has fetched its library, so ask again.
  [[nodiscard]] virtual QrCode qr_code(const std::string& link) const = 0;
};

/// A server on which the player's name has a secret that the current server has not been sent.
struct OtherServer {
  std::string label;  ///< Its address, or else its certificate's fingerprint.
  /// Gives its secrets to the current server. Only for when the player says that the two are the same.
  std::function<std::optional<ServiceError>()> share_secrets;
};

struct LastServer {
  wire::Address address;
  /// Nothing for the name in the settings, and empty for a player who only watched.
  std::optional<std::string> name;
};

/// Servers that are reached by an address, and the certificates and secrets that are kept for them.
class RemoteServers {
 public:
  virtual ~RemoteServers() = default;

  /// A server that cannot be reached is not an error here: the transport reports that once it is opened.
  virtual OrError<std::unique_ptr<client::Transport>> make_transport(const wire::Address& address,
                                                                     bool require_trusted) = 0;

  // A browser checks certificates itself and knows one server, so it has nothing to do in these.

  /// The server at `address` has this certificate now, and keeps its secrets.
  virtual std::optional<ServiceError> accept_certificate(const wire::Address& /*address*/,
                                                         const std::string& /*fingerprint*/) {
    return std::nullopt;
  }
  /// Another server is at `address` now, and must not be given the old one's secrets.
  virtual std::optional<ServiceError> forget(const wire::Address& /*address*/) { return std::nullopt; }
  virtual OrError<std::vector<OtherServer>> other_servers(const wire::Address& /*current*/,
                                                          const text::Name& /*name*/) {
    return std::vector<OtherServer>();
  }
  /// Nothing if the player last chose to play offline.
  [[nodiscard]] virtual OrError<std::optional<LastServer>> last_server() const { return std::nullopt; }
  virtual void set_last_server(const std::optional<LastServer>& /*server*/) {}
};

/// The server for playing offline.
class LocalServer {
 public:
  virtual ~LocalServer() = default;

  /// Starts the server, unless it is running.
  virtual OrError<std::unique_ptr<client::Transport>> make_transport() = 0;
  /// Empty, or why the games played on it will not be kept. In English.
  [[nodiscard]] virtual std::string warning() const = 0;

  /// A link for a short read, which leaves the server's folder free for another window once `end_glance` is
  /// called. Null if nothing has been played here, or if the games cannot be read now.
  virtual std::unique_ptr<client::Transport> begin_glance() = 0;
  virtual void end_glance() = 0;

  /// Records that the player has chosen this name, so that its games stay theirs under a later one.
  virtual void add_own_name(const text::Name& name) = 0;
  /// The other names whose games count as this one's own.
  [[nodiscard]] virtual std::vector<text::Name> other_names_of(const text::Name& name) const = 0;
};

struct HostingStatus {
  /// On a local network, the best first. Empty if the machine is on none.
  std::vector<wire::Address> addresses;
  std::optional<std::uint16_t> taken_port;  ///< The usual port, if another program had it.
  std::string fingerprint;
  int peers = 0;                     ///< The host's own connection among them.
  std::optional<std::string> fault;  ///< Why it has stopped by itself, in English.
};

/// A server for the local network, which runs only from `start` to `stop`.
class Hosting {
 public:
  virtual ~Hosting() = default;

  virtual std::optional<ServiceError> start(const std::string& server_name) = 0;
  virtual void stop() = 0;
  /// Where RemoteServers::make_transport finds it. Nothing unless it is started.
  [[nodiscard]] virtual std::optional<wire::Address> own_address() const = 0;

  // Only while it is started.

  [[nodiscard]] virtual HostingStatus status() const = 0;
  /// Those that are claimed on it.
  [[nodiscard]] virtual OrError<std::vector<text::Name>> names() const = 0;
  /// Frees a name for a new claim, and disconnects whoever has it.
  virtual std::optional<ServiceError> release(const text::Name& name) = 0;
};

using LoadedReplay = std::variant<std::unique_ptr<replay::Playback>, replay::Fault, ServiceError>;

class ReplayStore {
 public:
  virtual ~ReplayStore() = default;

  /// Returns the path that it was saved under. A browser downloads it, and returns the file's name.
  virtual OrError<std::string> save_as(const std::string& file_name, const std::string& bytes) = 0;
  OrError<std::string> save(const std::string& game_id, const std::string& bytes) {
    return save_as(game_id + std::string(replay::kFileExtension), bytes);
  }
  /// Loading verifies a replay by playing it through, which takes a while for a long one.
  virtual std::unique_ptr<Job<LoadedReplay>> load_bytes(std::string bytes) = 0;
};

/// What a replay says of itself. Its play has not been checked.
struct ReplaySummary {
  rules::SharedRuleset ruleset;
  int seats = 0;
  pb::Standing first;  ///< Of the best-placed seat.
  bool drawn = false;
};

struct StoredReplay {
  std::string path;  ///< For ReplayFolders::load_file.
  std::string title;
  std::int64_t date_ms = 0;  ///< When the game ended, or else when the file was written.
  std::variant<ServiceError, replay::Fault, ReplaySummary> contents;
};

/// Replay files that are reached by their paths.
class ReplayFolders {
 public:
  virtual ~ReplayFolders() = default;

  /// The newest first.
  [[nodiscard]] virtual std::unique_ptr<Job<std::vector<StoredReplay>>> list() const = 0;
  /// The path that the player means by this text, which may start with `~/`.
  [[nodiscard]] virtual std::string expand_path(const std::string& typed) const = 0;
  virtual std::unique_ptr<Job<LoadedReplay>> load_file(const std::string& path) = 0;
};

struct NoFilePicked {};
/// The file's bytes, if there are any.
using PickedFile = std::variant<std::string, NoFilePicked, ServiceError>;

/// The page that the game runs in, in a browser.
class WebPage {
 public:
  virtual ~WebPage() = default;

  /// The address of the server's own page, with its last slash, such as `https://example.org/tenwide/`.
  [[nodiscard]] virtual std::string home_url() const = 0;
  /// Leaves the game for that page.
  virtual void go_home() = 0;
  /// Lets the visitor choose a file, and reads up to `most_bytes` of it. Some browsers never say that the
  /// visitor chose none.
  virtual std::unique_ptr<Job<PickedFile>> pick_file(std::string_view extension, std::size_t most_bytes) = 0;
};

class HintFinder {
 public:
  virtual ~HintFinder() = default;

  /// The master bot's move for the falling piece, if it has one.
  virtual std::unique_ptr<Job<std::optional<bot::Move>>> find(const rules::Board& board) = 0;
};

/// Each must outlive the App.
struct Services {
  System& system;
  client::SettingsStore& settings;
  RemoteServers& remote_servers;
  LocalServer* local_server;  ///< Null in a browser.
  ReplayStore& replays;
  HintFinder& hints;
  ReplayFolders* replay_folders = nullptr;  ///< Null in a browser.
  WebPage* web_page = nullptr;              ///< Null in the window.
  Hosting* hosting = nullptr;               ///< Null in a browser.
};

}  // namespace tenwide::ui
