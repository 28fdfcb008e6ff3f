#pragma once

#include <bitset>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "common/bot/shapes.hpp"
#include "common/rules/board.hpp"

/// Our values to and from those of TBP: github.com/tetris-bot-protocol/tbp-spec.
namespace tenwide::cli::tbp {

using JsonValue = nlohmann::json;

/// Null if it is missing, or if this is no object.
const JsonValue& member(const JsonValue& object, const char* key);
/// Empty unless it is a string.
std::string word_at(const JsonValue& object, const char* key);

/// A move in TBP's terms: the piece's first state, turned about its pivot.
struct SuggestedMove {
  rules::Placement at;
  rules::Spin spin = rules::Spin::None;

  /// Throws EngineForfeit if it is not well formed.
  static SuggestedMove from(const JsonValue& move);
  /// Nothing if it lies outside the field.
  [[nodiscard]] std::optional<bot::Landing> landing(const bot::Shapes& shapes) const;
  [[nodiscard]] std::string text() const;
};

/// All that TBP tells an engine of a board.
struct EngineView {
  rules::Field field;
  std::vector<rules::Piece> queue;
  std::optional<rules::Piece> held;
  int streak;
  bool difficult_chain;

  explicit EngineView(const rules::Board& board);
  /// Whether `later` only shows more pieces.
  [[nodiscard]] bool leads_to(const EngineView& later) const;
};

/// Counts the pieces out of their bags, as a player can.
class BagCounter {
 public:
  void see(const rules::Board& board);
  /// What the next piece beyond the previews can be.
  [[nodiscard]] std::vector<rules::Piece> left() const;

 private:
  std::size_t bag_ = 0;
  std::bitset<rules::kPieces.size()> seen_;
};

JsonValue rules_message(rules::Dealing dealing);
JsonValue start_message(const EngineView& view, rules::Dealing dealing, const BagCounter& bag);
JsonValue play_message(const SuggestedMove& move);
JsonValue new_piece_message(rules::Piece piece);

}  // namespace tenwide::cli::tbp
