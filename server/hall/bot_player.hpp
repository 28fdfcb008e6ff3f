#pragma once

#include <optional>
#include <span>
#include <unordered_map>

#include "server/hall/table.hpp"

namespace tenwide::hall {

struct BotSettings {
  pb::BotLevel level = pb::BOT_NOVICE;
  Millis piece_interval = kSecond;
};

class BotPlayer;
/// Who is waiting for the answer to each question.
using BotQuestions = std::unordered_map<std::uint64_t, BotPlayer*>;

/// Plays one seat with the inputs that a client would send. The host does the thinking, on another thread.
class BotPlayer {
 public:
  BotPlayer(Context& context, BotQuestions& questions, Table& table, std::size_t seat, BotSettings settings);
  BotPlayer(const BotPlayer&) = delete;
  BotPlayer& operator=(const BotPlayer&) = delete;
  ~BotPlayer();

  void answered(std::span<const rules::Action> actions);

 private:
  [[nodiscard]] const rules::Board& board() const { return table_.match().board(seat_); }
  void act();
  void think();
  void send(std::span<const rules::Action> actions, std::optional<Millis> stamp);

  Context& context_;
  BotQuestions& questions_;
  Table& table_;
  std::size_t seat_;
  BotSettings settings_;
  std::optional<std::uint64_t> request_id_;
  std::optional<rules::Placement> asked_from_;
  int asked_at_lock_ = -1;
  Millis drop_at_;
  Timer timer_;
};

}  // namespace tenwide::hall
