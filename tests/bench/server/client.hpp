#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "common/wire/frame.hpp"
#include "proto/protocol.pb.h"
#include "tests/bench/server/client_socket.hpp"
#include "tests/bench/server/machine.hpp"

namespace tenwide::bench {

/// What all clients have done and seen.
struct ClientCounters {
  double inputs = 0;
  double answered = 0;
  double own_frames = 0;
  double own_bytes = 0;
  double gravity_frames = 0;  ///< Own snapshots that answer nothing.
  double watched_frames = 0;
  double watched_bytes = 0;
  double steps = 0;  ///< Of gravity, whether they arrived or are overdue.
  double steps_on_time = 0;
  double games_saved = 0;

  [[nodiscard]] double on_time_share() const { return steps == 0 ? 0 : steps_on_time / steps; }
};

struct Target {
  std::uint16_t port = 0;
  bool tls = false;
  bool floor = false;
  std::int64_t gravity_interval_ms = 1000;
};

struct Role {
  enum class Kind {
    Player,  ///< Plays classic games one after another, first resuming any that waits.
    Expert,  ///< The same, but plays well and fast, so that one game goes on.
    Spectator,
    RoomPlayer,
  };

  Kind kind = Kind::Player;
  std::string name;
  std::string subject;  ///< The player to watch, or the room.
  int head_start = 0;   ///< Pieces to drop at once in the first game, so that games do not all end together.
};

/// One real client of the game protocol, which times the gravity steps that it is sent.
class Client {
 public:
  /// Where a game stood, to see that it comes back the same.
  struct Position {
    std::string game_id;
    std::uint32_t ack = 0;
    std::uint32_t aim = 0;

    bool operator==(const Position&) const = default;
  };

  Client(const Target& target, Role role, ClientCounters& counters);

  [[nodiscard]] const Role& role() const { return role_; }
  [[nodiscard]] const ClientSocket& socket() const { return socket_; }
  /// It has its first board, or its place in a room.
  [[nodiscard]] bool ready() const { return ready_; }
  [[nodiscard]] bool playing() const { return playing_; }
  [[nodiscard]] bool answered() const { return playing_ && position_.ack == seq_; }
  [[nodiscard]] Micros sent_at() const { return sent_at_; }
  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] const Position& first_position() const { return first_position_; }

  void read(std::span<char> buffer);
  void act(pb::Action action, int times = 1);
  /// An expert's next piece.
  void place_piece();
  void get_ready();
  void leave();
  /// Counts as late the steps that should have arrived by now, so that a server gains nothing by stopping.
  void count_overdue_steps();

 private:
  void take(const pb::ServerMessage& message, std::size_t bytes);
  void take_own(const pb::Snapshot& snapshot, std::size_t bytes);
  void take_watched(std::size_t bytes);
  void begin(const pb::Welcome& welcome);
  void play();
  void send_inputs(std::span<const pb::Action> actions);
  void count_steps(std::int64_t up_to_ms, Micros now);

  Target target_;
  Role role_;
  ClientCounters& counters_;
  ClientSocket socket_;
  wire::FrameDecoder decoder_{wire::kMaxServerFrame};
  bool ready_ = false;
  bool playing_ = false;
  std::uint32_t table_ = 0;
  std::uint32_t seq_ = 0;
  Micros sent_at_ = 0;
  /// When the match's clock was 0. Once `epoch_proven_`, it errs on the early side, against the server.
  std::optional<Micros> epoch_;
  bool epoch_proven_ = false;
  std::int64_t step_due_ms_ = 0;
  Position position_;
  Position first_position_;
  std::optional<pb::Snapshot> experts_board_;
};

}  // namespace tenwide::bench
