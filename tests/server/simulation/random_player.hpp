#pragma once

#include <deque>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "common/modes/catalogue.hpp"
#include "tests/server/simulation/simulated_server.hpp"

namespace tenwide::test {

/// One name that does anything at any time, over links that fail, and that holds the server to its answers.
class RandomPlayer {
 public:
  /// `game_ids` is shared by all players, so that they watch and download each other's games.
  RandomPlayer(SimulatedServer& server, std::mt19937_64& random, Tally& tally,
               std::vector<std::string>& game_ids, int number);

  void step();
  /// Takes what has arrived, and checks that nothing is overdue.
  void read();
  void go_away();
  /// Since when it has wanted a quick match and had no opponent, on a sound link.
  [[nodiscard]] std::optional<Millis> seeking_since() const {
    return silent() ? std::nullopt : visit_.seeking_since;
  }

 private:
  using Answer = pb::ServerMessage::KindCase;
  struct Expected {
    pb::ClientMessage::KindCase request;
    std::vector<Answer> answers;
    Millis since;
  };
  /// What it knows from one connection.
  struct Visit {
    hall::PeerId peer = 0;
    std::optional<pb::Welcome> welcome;
    bool may_be_held = false;  ///< The Welcome named a place, which it has not taken up.
    bool may_wait = false;     ///< Its latest request may be answered with Waiting.
    std::deque<Expected> expected;
    std::map<std::string, Millis> unsaved;
    std::optional<pb::Table> table;
    std::optional<pb::Snapshot> board;
    std::optional<Millis> out_since;
    std::optional<pb::Room> room;
    std::uint32_t member = 0;
    Millis room_heard_at = 0;
    std::optional<Millis> seeking_since;
    std::deque<pb::ClientMessage> held_up;  ///< Sent into a silent link.
  };

  unsigned below(unsigned bound) { return static_cast<unsigned>(random_() % bound); }
  const rules::Ruleset& any_mode() { return *modes::built_in().all()[below(modes::built_in().all().size())]; }
  [[nodiscard]] bool silent() const { return visit_.peer != 0 && server_.link(visit_.peer).silent_since; }
  void connect();
  void trouble_the_link();
  void play_a_little();
  pb::ClientMessage any_request();
  pb::ClientMessage room_request();
  void send(const pb::ClientMessage& message);

  void hear(const pb::ServerMessage& message);
  void hear_refusal(const pb::Refusal& refusal);
  void hear_of_room(const pb::Room& room);
  void leave_everything();
  void check_waits();

  SimulatedServer& server_;
  std::mt19937_64& random_;
  Tally& tally_;
  std::vector<std::string>& game_ids_;
  std::string name_;
  bool bot_;
  unsigned patience_;  // The larger, the longer it stays with one thing.
  bool claimed_ = false;
  Millis abandoned_at_ = 0;
  std::string last_game_;
  Visit visit_;
};

inline constexpr int kRandomPlayers = 16;

}  // namespace tenwide::test
