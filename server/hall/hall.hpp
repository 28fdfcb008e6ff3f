#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/modes/catalogue.hpp"
#include "common/rules/action.hpp"
#include "server/hall/host.hpp"
#include "server/hall/limits.hpp"
#include "server/hall/node_host.hpp"

namespace tenwide::hall {

/// Why a connection may give no name.
struct NameRefusal {
  pb::Refusal::Code code = pb::Refusal::UNKNOWN;
  std::string_view text;  ///< A constant.
};

struct Origin {
  std::string address;  ///< What the limits for each address count by.
  bool loopback = false;
  std::optional<NameRefusal> name_refusal;  ///< With one, it can only watch and read.
  ip::IpAddress ip{};
};

struct HallSettings {
  std::string server_name;
  std::string motd;
  bool is_private = false;
  bool chat = true;
  std::string public_url;  ///< Empty, or with its last slash.
};

struct HallStatus {
  std::string server_name;
  std::string motd;
  std::optional<std::string> announcement;  ///< A recent one.
  bool is_private = false;
  bool draining = false;
  bool storage_failing = false;
  bool full = false;  ///< So many results are unsaved that no game starts.
};

struct ClusterMetrics {
  std::size_t nodes = 0;
  std::size_t relayed = 0;  ///< Of its own peers.
  std::size_t guests = 0;   ///< Other nodes' peers, which `peers` leaves out.
};

/// For /metrics. Those from `inputs` on only ever grow.
struct Metrics {
  std::size_t peers = 0;
  std::size_t tables = 0;
  std::size_t rooms = 0;
  std::size_t bots = 0;
  std::size_t waiting_games = 0;
  std::size_t unsaved_results = 0;
  bool storage_failing = false;
  bool draining = false;
  std::optional<ClusterMetrics> cluster;
  std::map<std::string, std::size_t> tables_by_mode;  ///< By the mode's key, for every mode.
  std::uint64_t inputs = 0;
  std::uint64_t games_started = 0;
  std::uint64_t games_saved = 0;
  std::uint64_t refusals = 0;
  std::map<std::string, std::uint64_t> games_started_by_mode;
  std::map<pb::Refusal::Code, std::uint64_t> refusals_by_code;
};

/// Every player, game and room of one server: messages and time in, messages out. It has no sockets, SQL,
/// clock or threads. `now` is any steady count of milliseconds, and must not decrease from call to call.
class Hall {
 public:
  /// `modes` must outlive it. With `node` it is one node of a cluster.
  Hall(Host& host, const GameLimits& limits, std::string server_name,
       const modes::Catalogue& modes = modes::built_in(), NodeHost* node = nullptr);
  Hall(const Hall&) = delete;
  Hall& operator=(const Hall&) = delete;
  ~Hall();

  /// For a server that is running too.
  void configure(const GameLimits& limits, const HallSettings& settings, Millis now);

  /// Takes up a solo game from its checkpoints. Returns false if they are damaged, or if
  /// this server lacks its mode.
  bool restore(const store::Progress& game, Millis now);

  void connected(PeerId peer, Origin origin, Millis now);
  /// Both do nothing for a peer that the hall has closed.
  void received(PeerId peer, const pb::ClientMessage& message, Millis now);
  void disconnected(PeerId peer, Millis now);

  void store_answered(const store::StoreResponse& response, Millis now);
  void bot_answered(std::uint64_t request_id, std::span<const rules::Action> actions, Millis now);

  /// These five are only for a node. The first starts its heartbeats.
  void nodes_seen(const store::NodesSeen& seen, Millis now);
  void from_host(const pb::ToEntry& message, Millis now);
  void host_lost(store::NodeId node, Millis now);
  void from_entry(LinkId link, const pb::ToHost& message, Millis now);
  void entry_lost(LinkId link, Millis now);

  /// When `advance` next has work. Any other call may bring it forward.
  [[nodiscard]] std::optional<Millis> next_deadline() const;
  /// Does the work that is due, up to `most` pieces of it, so that the host can serve sockets in between.
  void advance(Millis now, std::size_t most = SIZE_MAX);

  /// Closes every peer, and asks the store to keep every solo game and every unsaved result. It asks even
  /// if the closing throws.
  void shut_down(Millis now);

  /// Up to `most` live games, from `offset`.
  [[nodiscard]] pb::Games live_games(std::size_t offset, std::size_t most) const;
  /// The same for public rooms.
  [[nodiscard]] pb::Rooms live_rooms(std::size_t offset, std::size_t most) const;
  /// Nothing unless the game is under way, and anyone may watch it by its id.
  [[nodiscard]] std::optional<store::GameSummary> live_game(const std::string& game_id) const;
  [[nodiscard]] bool bans(const ip::IpAddress& address) const;
  [[nodiscard]] HallStatus status() const;
  /// The latest first.
  [[nodiscard]] std::span<const pb::Season> seasons() const;
  [[nodiscard]] Metrics metrics() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tenwide::hall
