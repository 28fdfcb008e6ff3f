#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "common/rules/board.hpp"
#include "server/store/requests.hpp"

namespace tenwide::hall {

/// Chosen by the host. Never 0, and never used twice.
using PeerId = std::uint64_t;

/// One or more whole frames, encoded once however many peers get them.
using Frames = std::shared_ptr<const std::string>;

/// Frames in any slot but MustArrive may be dropped, while wholly unsent, once newer frames come for the same
/// slot. The newer ones go to the back of the queue: a peer may miss frames, but never sees them reordered.
enum class Slot : std::uint8_t { MustArrive, OwnBoard, AllBoards, FocusedBoard, Audience, Room, Top };
inline constexpr std::size_t kSlots = 7;

/// A server's bot needs the actions for its piece. Answered, once, through Hall::bot_answered.
struct BotQuestion {
  std::uint64_t request_id = 0;
  pb::BotLevel level = pb::BOT_NOVICE;
  rules::Board board;
};

/// All that the hall needs from the world. No call may call back into the hall before it returns, and a call
/// about a peer that has gone does nothing.
class Host {
 public:
  virtual ~Host() = default;

  virtual void send(PeerId peer, const Frames& frames, Slot slot) = 0;
  /// Ends the connection once its frames are sent. The hall has forgotten the peer already.
  virtual void close(PeerId peer, std::string_view reason) = 0;

  /// While bytes sent to the peer are unacknowledged, the time since its machine was last heard; otherwise 0.
  virtual Millis silent_for(PeerId peer) = 0;

  /// Whether the peer has yet to take what was sent before.
  virtual bool is_behind(PeerId /*peer*/) { return false; }

  virtual void ask_store(store::Request request) = 0;
  virtual void ask_bot(BotQuestion question) = 0;

  /// From the operating system's generator.
  virtual std::string random_bytes(std::size_t count) = 0;
  /// Milliseconds since 1970, for the dates of results only.
  virtual std::int64_t unix_time() = 0;
  /// The address of the server's page as other machines reach it, if they can.
  virtual std::string share_url() { return {}; }
  virtual void log(std::string_view /*line*/) {}
  /// A drain is over, so the server should stop.
  virtual void drained() {}
};

}  // namespace tenwide::hall
