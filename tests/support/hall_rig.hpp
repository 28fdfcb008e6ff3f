#pragma once

#include <deque>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "server/hall/hall.hpp"
#include "server/store/store.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::test {

/// All that the hall has sent to one peer.
struct Inbox {
  std::vector<pb::ServerMessage> messages;
  std::size_t bytes = 0;
  bool closed = false;
  bool behind = false;                 ///< Set it for a link that has a backlog.
  std::optional<Millis> silent_since;  ///< Set it for a link that acknowledges nothing.
  bool keep_snapshots = true;   ///< If not, `messages` leaves them out, to save memory in a long match.
  bool own_board_only = false;  ///< Everyone's boards are counted in `bytes` but not decoded, to save time.
  std::map<std::uint32_t, pb::Snapshot> boards;  ///< The latest of each seat at the latest table.

  /// The latest message of a kind. Throws if there is none.
  [[nodiscard]] const pb::ServerMessage& last(pb::ServerMessage::KindCase kind) const;
  [[nodiscard]] std::size_t count(pb::ServerMessage::KindCase kind) const;
};

/// The real hall and a real store, on a fake clock and with seeded randomness. The store and the bots answer
/// in no time, before each call returns.
class HallRig : private hall::Host {
 public:
  explicit HallRig(const hall::GameLimits& limits = {}, std::uint64_t seed = 1,
                   modes::Catalogue modes = modes::built_in());

  hall::PeerId connect(const hall::Origin& origin = {.address = "127.0.0.1", .loopback = true});
  void receive(hall::PeerId peer, const pb::ClientMessage& message);
  void disconnect(hall::PeerId peer);
  void wait(Millis duration);
  /// Starts a new hall on the same database, after an orderly stop or after none.
  void restart(bool orderly);
  void tell(const store::StoreResponse& response);
  /// Tells the hall of whatever operators' commands have done to `folder`.
  void hear_of_commands();
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_.path(); }
  /// As an operator's command would. Returns the hall's answer.
  pb::ServerMessage order(const pb::Moderate& act);
  void configure(const hall::HallSettings& settings);
  std::int64_t unix_time() override;

  [[nodiscard]] Millis now() const { return now_; }
  Inbox& inbox(hall::PeerId peer) { return inboxes_.at(peer); }
  hall::Hall& hall() { return *hall_; }

  bool storage_fails = false;          ///< Every write is answered "not stored".
  std::size_t largest_checkpoint = 0;  ///< In bytes of one game's events.
  std::vector<std::string> log_lines;
  bool drain_is_over = false;

 private:
  void send(hall::PeerId peer, const hall::Frames& frames, hall::Slot slot) override;
  void close(hall::PeerId peer, std::string_view reason) override;
  Millis silent_for(hall::PeerId peer) override;
  bool is_behind(hall::PeerId peer) override { return inbox(peer).behind; }
  void ask_store(store::Request request) override;
  void ask_bot(hall::BotQuestion question) override;
  std::string random_bytes(std::size_t count) override;
  void log(std::string_view line) override { log_lines.emplace_back(line); }
  void drained() override { drain_is_over = true; }

  void settle();
  std::optional<store::StoreResponse> serve(const store::Request& request);

  hall::GameLimits limits_;
  modes::Catalogue modes_;
  std::mt19937_64 random_;
  TempFolder folder_;
  Millis now_ = 1'000'000;
  store::Store store_{folder_.path(), {.clock = [this] { return unix_time(); }}};
  std::map<hall::PeerId, Inbox> inboxes_;
  std::deque<store::Request> requests_;
  std::deque<hall::BotQuestion> questions_;
  pb::ServerMessage order_answer_;
  std::optional<hall::Hall> hall_;
};

}  // namespace tenwide::test
