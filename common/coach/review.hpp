#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/bot/bot.hpp"
#include "common/coach/reason.hpp"
#include "common/replay/pieces.hpp"

/// The master's judgement of a game. docs/review.md has the method.
namespace tenwide::coach {

/// A loss is how much worse a placement is than the master's, where 1 is about what a new hole costs.
inline constexpr float kLeastMistake = 0.5F;
inline constexpr float kGreatestLoss = 10;
inline constexpr std::size_t kMostMistakes = 5;
/// Placements that the master tries for one piece.
inline constexpr std::int64_t kNodesForAPiece = 120'000;

struct JudgedPiece {
  float loss = 0;
  std::uint8_t height = 0;  ///< Of the stack after it.
};

struct Mistake {
  int piece = 0;  ///< From 1.
  float loss = 0;
  Reason reason = Reason::Previews;
  rules::Game before;
  rules::Placement played;
  bot::Move better;
};

struct Review {
  std::vector<JudgedPiece> pieces;
  std::vector<Mistake> mistakes;  ///< The worst first.

  /// From 0 to 100. Nothing if no piece was placed.
  [[nodiscard]] std::optional<double> accuracy() const;
};

/// Reviews one seat of a verified replay, in steps of a few milliseconds. No clock is read, so a replay gets
/// the same review everywhere.
class Reviewer {
 public:
  Reviewer(const pb::Replay& replay, int seat, std::int64_t nodes = kNodesForAPiece);

  /// Makes one search. Returns false once there is nothing left to do.
  bool step();
  /// As far as it has come.
  [[nodiscard]] const Review& review() const { return review_; }

 private:
  /// A piece that the master would have placed elsewhere.
  struct Comparison {
    replay::PlayedPiece piece;
    rules::Board seen;
    bot::Choice played;
    bot::Move better;
    std::optional<int> value_of_better;
  };

  void begin(replay::PlayedPiece piece);
  void compare(Comparison& comparison);
  void keep(Mistake mistake);

  replay::PieceReader reader_;
  std::int64_t nodes_;
  std::optional<Comparison> comparison_;
  Review review_;
};

}  // namespace tenwide::coach
