#include "common/rules/dealer.hpp"

#include <utility>

namespace tenwide::rules {
namespace {

/// Fisher-Yates, reading its choices as the digits of one number. The bias is below one part in 2^51.
auto shuffled_bag(std::uint64_t digits) {
  auto bag = kPieces;
  for (std::size_t size = bag.size(); size > 1; --size) {
    std::swap(bag[size - 1], bag[digits % size]);
    digits /= size;
  }
  return bag;
}

}  // namespace

std::optional<Piece> Dealer::deal() {
  if (!cycle_.empty()) return cycle_[dealt_++ % cycle_.size()];
  if (!dealing_) return std::nullopt;
  const std::uint64_t n = dealt_++;
  if (dealing_ == Dealing::Independent) return kPieces[draw(seed_, Stream::Pieces, n) % kPieces.size()];
  return shuffled_bag(draw(seed_, Stream::Pieces, n / kPieces.size()))[n % kPieces.size()];
}

}  // namespace tenwide::rules
