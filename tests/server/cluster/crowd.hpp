#pragma once

#include <functional>
#include <list>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "client/session/session.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::test {

/// Real clients over TLS, who play one game after another and reconnect by themselves.
class Crowd {
 public:
  enum class Habit : std::uint8_t {
    ShortGames,  ///< They top out within seconds.
    OneLongGame,
    Sprints,
    Room,          ///< All in the same one.
    QuickMatches,  ///< They leave each set after its first match, so that it is rated soon.
  };

  struct Seen {
    std::set<std::string> begun;
    std::set<std::string> saved;
    std::set<std::string> not_kept;
    std::vector<std::string> refusals;
    /// Of the long games, after a dropped link.
    int resumptions = 0;
    Millis longest_absence = 0;
    Millis most_time_lost = 0;
    int long_games_lost = 0;
    std::uint32_t room_matches = 0;  ///< As the room counts them.
  };

  explicit Crowd(std::uint16_t port);

  void add(Habit habit, int count);
  /// Throws when patience runs out.
  void play_until(const std::function<bool()>& done);
  void play_for(Millis time);
  /// For work that blocks, and does not use the crowd.
  void play_during(const std::function<void()>& work);
  /// Everyone tops out, and hears what became of their game.
  void finish();

  [[nodiscard]] bool all_online() const;
  Seen seen;

 private:
  struct Player {
    Player(Habit way, const std::string& name, std::unique_ptr<client::Transport> transport);

    Habit habit;
    client::Session session;
    Millis next_move = 0;
    std::string game_id;
    Millis board_time = 0;
    std::optional<Millis> away_since;
    bool resuming = false;
  };

  void step(Player& player);
  void note_absence(Player& player);
  void note_saving(const std::optional<pb::Saving>& saving);
  void move(Player& player) const;
  static void start_next(Player& player);

  std::uint16_t port_;
  TempFolder folder_;
  std::list<Player> players_;
  bool finishing_ = false;
};

}  // namespace tenwide::test
