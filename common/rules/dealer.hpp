#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/rules/piece.hpp"
#include "common/rules/random.hpp"

namespace tenwide::rules {

enum class Dealing : std::uint8_t { Independent, Bags };

/// Where the pieces beyond the previews come from: the one part of a game that a player may not see.
class Dealer {
 public:
  /// Has no pieces, as on a client.
  Dealer() = default;
  Dealer(Dealing dealing, Seed seed, std::uint64_t dealt = 0)
      : dealing_(dealing), seed_(seed), dealt_(dealt) {}
  /// Deals these in order, again and again.
  explicit Dealer(std::vector<Piece> cycle) : cycle_(std::move(cycle)) {}

  std::optional<Piece> deal();

  bool operator==(const Dealer&) const = default;

 private:
  std::optional<Dealing> dealing_;
  Seed seed_;
  std::vector<Piece> cycle_;
  std::uint64_t dealt_ = 0;
};

}  // namespace tenwide::rules
