#pragma once

#include <functional>
#include <vector>

#include "server/hall/context.hpp"

namespace tenwide::hall {

/// Shows a table's boards to everyone but their own players. Each board is encoded once for all of them, and
/// the larger the table, the less often it is sent.
class Audience {
 public:
  /// `encode` appends the frame of a seat's public snapshot.
  Audience(Context& context, std::size_t seats, std::function<void(std::size_t, std::string&)> encode);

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

  const std::string& frame_of(std::size_t seat);
  void send_all_boards();
  void send_focused_boards();

  Context& context_;
  std::function<void(std::size_t, std::string&)> encode_;
  std::vector<View> views_;
  std::vector<Peer*> peers_;
  bool changed_ = false;
  Millis all_boards_from_ = 0;
  Timer all_boards_timer_;
  Timer focus_timer_;
};

}  // namespace tenwide::hall
