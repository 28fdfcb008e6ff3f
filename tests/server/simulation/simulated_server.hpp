#pragma once

#include <deque>
#include <map>
#include <optional>
#include <random>
#include <vector>

#include "server/hall/hall.hpp"
#include "tests/server/simulation/auditor.hpp"

namespace tenwide::test {

/// The server's end of one connection.
struct SimulatedLink {
  std::deque<pb::ServerMessage> arrived;
  bool closed = false;
  std::optional<Millis> silent_since;
  Millis acknowledged_at = 0;
  bool unacknowledged = false;
  pb::Table table;  ///< The latest that it was sent.
};

/// The real hall and store on a fake clock. The store and the bots answer late, so a crash can fall anywhere.
class SimulatedServer : private hall::Host {
 public:
  SimulatedServer(std::mt19937_64& random, Tally& tally);

  [[nodiscard]] Millis now() const { return now_; }
  [[nodiscard]] hall::Metrics metrics() const { return hall_->metrics(); }
  FaultyDatabase& database() { return database_; }
  Auditor& auditor() { return auditor_; }
  /// Since when the storage has had no fault; nothing while it has one.
  [[nodiscard]] std::optional<Millis> sound_since() const { return sound_since_; }

  hall::PeerId connect();
  SimulatedLink& link(hall::PeerId peer) { return links_.at(peer); }
  void deliver(hall::PeerId peer, const pb::ClientMessage& message);
  void disconnect(hall::PeerId peer);
  /// The client's end is gone without a word. The server's lingers until TCP gives up.
  void abandon(hall::PeerId peer);

  void wait(Millis duration);
  void set_fault(FaultyDatabase::Fault fault);
  void restart(bool orderly);

 private:
  void send(hall::PeerId peer, const hall::Frames& frames, hall::Slot slot) override;
  void close(hall::PeerId peer, std::string_view reason) override;
  Millis silent_for(hall::PeerId peer) override;
  void ask_store(store::Request request) override;
  void ask_bot(hall::BotQuestion question) override { questions_.push_back(std::move(question)); }
  std::string random_bytes(std::size_t count) override;
  std::int64_t unix_time() override { return 1'767'225'600'000 + now_; }

  void start_hall();
  void audit(hall::PeerId peer, const pb::ServerMessage& message);
  void pass_time_until(Millis time);
  void serve_store();
  void answer();
  void check_silent_links();
  void observe() { auditor_.observe(hall_->live_games(0, SIZE_MAX)); }

  std::mt19937_64& random_;
  Tally& tally_;
  FaultyDatabase database_;
  Auditor auditor_{database_, tally_};
  Millis now_ = 1'000'000;
  std::optional<Millis> sound_since_ = now_;
  hall::PeerId peers_ = 0;
  std::map<hall::PeerId, SimulatedLink> links_;
  std::vector<hall::PeerId> abandoned_;
  std::vector<store::Request> requests_;
  std::vector<store::StoreResponse> answers_;
  std::vector<hall::BotQuestion> questions_;
  bool restoring_ = false;    // The auditor hears of its effects only once it has checked the restart.
  hall::PeerId playing_ = 0;  // Whose inputs the hall is dealing with.
  std::vector<pb::ServerMessage> effects_;  // All that the latest request made it send, to anyone.
  std::optional<hall::Hall> hall_;
};

}  // namespace tenwide::test
