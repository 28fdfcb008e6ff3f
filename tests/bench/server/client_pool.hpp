#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <random>
#include <vector>

#include "common/base/file_descriptor.hpp"
#include "tests/bench/server/client.hpp"

namespace tenwide::bench {

enum class Pace {
  Idle,
  /// Four inputs a second from each player, at random times, whether or not answers have come.
  Human,
  /// Each player sends again as soon as it is answered, short of the server's limit on inputs.
  Saturating,
};

/// What happened during one part of a run.
struct Measurement : ClientCounters {
  double seconds = 0;
  double cpu_seconds = 0;  ///< Of the process that was measured.

  [[nodiscard]] double core_share() const { return cpu_seconds / seconds; }
};

/// Many clients on one thread. Players choose evenly among left, right, both turns, soft drop and drop.
class ClientPool {
 public:
  explicit ClientPool(const Target& target);
  ClientPool(const ClientPool&) = delete;
  ClientPool& operator=(const ClientPool&) = delete;

  [[nodiscard]] const std::vector<std::unique_ptr<Client>>& clients() const { return clients_; }
  /// From 0 to one less than `count`, seeded the same each time.
  std::size_t pick(std::size_t count) { return random_() % count; }

  void add(Role role, bool tls);
  /// Adds them a few hundred at a time, and returns when all are ready.
  void add_many(std::int64_t count, const std::function<Role(std::int64_t)>& role_of);
  /// Solo players named `prefix` and a number, each some way into a game.
  void add_players(std::int64_t count, const std::string& prefix = "player ");
  void remove(std::size_t index);

  /// Throws if the server closes a connection, unless `allow_closing` was called.
  void run(Pace pace, double seconds);
  /// Reads what has arrived, or else what arrives within the time.
  void poll(Micros timeout);
  /// Throws if that takes over a minute.
  void run_until(const std::function<bool(const Client&)>& true_of_all);
  Measurement measure(pid_t process, Pace pace, double seconds);
  void allow_closing() { closing_allowed_ = true; }

 private:
  void send_due_inputs(Micros now);
  void send_flat_out(Client& client, Micros now);
  void act_at_random(Client& client);

  Target target_;
  ClientCounters counters_;
  FileDescriptor poller_;
  std::vector<std::unique_ptr<Client>> clients_;
  std::vector<Client*> players_;
  std::deque<Client*> resting_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{256} << 10);
  std::mt19937_64 random_{1};
  Pace pace_ = Pace::Idle;
  double next_input_ = 0;
  bool closing_allowed_ = false;
};

}  // namespace tenwide::bench
