#pragma once

#include <optional>
#include <vector>

#include "server/hall/change_feed.hpp"

namespace tenwide::hall {

/// Shows a table's boards to everyone but their own players. Each board is encoded once for all of them, and
/// the larger the table, the less often it is sent.
class Audience {
 public:
  Audience(Context& context, std::size_t seats, PublicSnapshot snapshot);

  /// Sends the peer every board, bar its own.
  void add(Peer& peer);
  void remove(Peer& peer);
  [[nodiscard]] const std::vector<Peer*>& peers() const { return peers_; }

  void board_changed(std::size_t seat);
  /// Sent at once and for certain, and never again.
  void board_ended(std::size_t seat);
  /// Sends what has changed, now or as soon as the pace allows.
  void flush();
  void close();

 private:
  struct View {
    std::string frame;  ///< Empty when it is out of date.
    bool ended = false;
    bool new_for_focus = false;
  };

  /// One of the two ways in which all the boards are sent.
  struct Pace {
    Timer timer;
    Millis next_at = 0;
    std::size_t peers = 0;
    bool changed = false;
  };

  [[nodiscard]] bool gets_changes(const Peer& peer) const { return feed_ && peer.takes_board_changes; }
  Pace& pace_of(const Peer& peer) { return gets_changes(peer) ? changes_ : snapshots_; }
  /// Whether to send now. If not, it sets the timers for later.
  bool is_due(Pace& pace);
  void begin_sending(Pace& pace);
  const std::string& frame_of(std::size_t seat);
  void send_snapshots();
  void send_changes();
  void send_focused_boards();

  Context& context_;
  PublicSnapshot snapshot_;
  std::vector<View> views_;
  std::optional<ChangeFeed> feed_;
  std::vector<Peer*> peers_;
  Pace snapshots_;
  Pace changes_;
  Timer focus_timer_;
};

}  // namespace tenwide::hall
