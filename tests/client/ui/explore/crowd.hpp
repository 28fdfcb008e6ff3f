#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/client/session/fake_network.hpp"
#include "tests/client/ui/explore/dice.hpp"

namespace tenwide::explore {

/// The other players on a server. Left alone, two play solo games and two keep a public room open.
class Crowd {
 public:
  static constexpr const char* kRoom = "Den";
  static constexpr const char* kSoloist = "Sol";

  Crowd(test::FakeWorld& server, Dice& dice);

  /// Lets each make a move, if it is time for one.
  void play();

  /// Adds games until classic's leaderboard has a second page.
  void fill_leaderboard();
  void visit(const std::string& room);
  void seek_quick_match();
  void chat();
  void get_ready();
  void give_up();
  void leave();
  /// Whoever hosts a room removes this player from it.
  void remove(const std::string& name);
  void lose_a_link();
  /// Connects under the name, and takes over whatever it has under way.
  void take_over(const std::string& name);
  void end_whatever_is_left(const std::string& name);
  /// For a new name each time, so that the user is asked about it.
  text::Code pairing_code();
  /// A finished game of the soloist's.
  [[nodiscard]] const std::string& first_game() const { return first_game_; }
  /// One of those who keep the room open.
  [[nodiscard]] test::FakeClient& a_regular() const { return *dice_.pick(regulars_); }

 private:
  void take_turn(test::FakeClient& player);
  [[nodiscard]] std::vector<test::FakeClient*> in_rooms() const;

  test::FakeWorld& server_;
  Dice& dice_;
  std::vector<test::FakeClient*> soloists_;
  std::vector<test::FakeClient*> regulars_;
  std::vector<test::FakeClient*> visitors_;
  std::vector<test::FakeClient*> everyone_;
  std::map<std::string, test::FakeClient*> second_windows_;
  std::string first_game_;
  Millis next_turn_ = 0;
  bool filled_ = false;
};

}  // namespace tenwide::explore
