#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/hall/lobby.hpp"
#include "server/hall/solo_games.hpp"

namespace tenwide::hall {

/// Moves peers between playing solo, watching, queueing and rooms. A connection does one of them at a time,
/// and a name holds one place. A request that is refused leaves the peer where it was.
class Activities {
 public:
  Activities(Context& context, Leaderboards& leaderboards, ResultSaver& results, Tables& tables,
             SoloGames& solo_games, Lobby& lobby)
      : context_(context),
        leaderboards_(leaderboards),
        results_(results),
        tables_(tables),
        solo_games_(solo_games),
        lobby_(lobby) {}

  [[nodiscard]] std::optional<pb::Resumable> resumable(const std::string& key) const;

  /// Each of these throws Refused.
  void play(Peer& peer, const pb::Play& request);
  void resume(Peer& peer, const pb::Resume& request);
  void watch(Peer& peer, const pb::Watch& request);
  void create_room(Peer& peer, const pb::CreateRoom& request);
  void join_room(Peer& peer, const pb::JoinRoom& request);
  void quick_match(Peer& peer, const pb::QuickMatch& request);

  /// By choice: any game is resigned.
  void leave(Peer& peer);
  /// The link is gone, and the peer is destroyed. Its place waits for the name to come back.
  void forget(Peer& peer);
  /// The same, for a link that the hall ends with a refusal.
  void kick(Peer& peer, pb::Refusal::Code code, std::string_view text);
  /// `refused` must be fatal.
  void kick(Peer& peer, const Refused& refused);
  /// Returns how many it has kicked.
  std::size_t kick_if(const std::function<bool(const Peer&)>& chosen, const Refused& refused);
  /// Ends whatever waits for a name.
  void give_up(const std::string& key);
  [[nodiscard]] Peer* holder_of(const std::string& key) const;
  /// Ends what the name of `peer`, who may be on another node, has under way here. Throws Refused if a live
  /// connection other than its own has that.
  void free_place(const Peer& peer, Peer* own_connection);

 private:
  /// Of the name's room or solo game.
  [[nodiscard]] std::optional<rules::SharedRuleset> rules_of_place(const std::string& key) const;
  void drop(Peer& peer);
  void free_name(Peer& peer);
  bool take_over(Peer& peer);
  void become_idle(Peer& peer);

  Context& context_;
  Leaderboards& leaderboards_;
  ResultSaver& results_;
  Tables& tables_;
  SoloGames& solo_games_;
  Lobby& lobby_;
};

}  // namespace tenwide::hall
