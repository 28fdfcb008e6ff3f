#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "tests/client/session/fake_network.hpp"
#include "tests/client/ui/explore/crowd.hpp"
#include "tests/client/ui/explore/dice.hpp"

namespace tenwide::explore {

/// All that lies outside the window, on one fake clock: a dedicated server with other players, a server for
/// offline play, and the network. No address leads to a real socket.
class World {
 public:
  static constexpr const char* kAddress = "hall.test";

  explicit World(std::uint64_t seed);

  /// With no address, to the server on this computer.
  std::unique_ptr<client::Transport> transport_to(const std::optional<wire::Address>& address);
  void advance(Millis duration);
  [[nodiscard]] Millis now() const { return dedicated.rig.now(); }

  /// The window notices at once, and the server only if it is told.
  void drop_link(bool tell_server);
  void silence_link(Millis duration);
  /// Drops the link. The next one that the window opens starts with this event.
  void reconnect_to(client::LinkEvent first_event);
  void take_down_for(Millis duration);
  void fail_storage_for(Millis duration) { storage_back_at_ = now() + duration; }

  /// Ends every failure that is under way or due.
  void recover();

  Dice dice;
  test::FakeWorld dedicated;
  test::FakeWorld local;
  Crowd crowd{dedicated, dice};
  /// What the links that the window opens from now on lead to.
  test::ServerRelease release = test::ServerRelease::Current;
  bool moderated = false;          ///< There may be something for `undo_moderation` to do.
  int messages_sent = 0;           ///< By the window.
  std::uint32_t focused_seat = 0;  ///< The last that the window has asked for.

 private:
  class Wire;

  std::vector<Wire*> wires_;  // A code is tried over a link of its own.
  std::optional<client::LinkEvent> first_event_;
  Millis server_back_at_ = 0;
  Millis storage_back_at_ = 0;
};

}  // namespace tenwide::explore
