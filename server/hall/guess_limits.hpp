#pragma once

#include <string>
#include <unordered_map>

#include "common/base/token_bucket.hpp"
#include "common/text/code.hpp"
#include "server/hall/limits.hpp"

namespace tenwide::hall {

/// Limits the wrong codes of each address, and the wrong one-time codes of all. A recovery code is too long
/// to guess, so guessers at other addresses never keep one from being tried.
class GuessLimits {
 public:
  /// `limits` must outlive it, and may change.
  explicit GuessLimits(const GameLimits& limits) : limits_(limits) {}

  /// Whether the code may be tried. Every try is charged, or many at once would all find the buckets full.
  bool take(const std::string& address, const text::Code& code, Millis now);
  /// The try was no wrong guess.
  void give_back(const std::string& address, const text::Code& code);
  /// Forgets addresses that have no recent guesses to count.
  void sweep(Millis now);

 private:
  [[nodiscard]] Rate address_rate() const;
  [[nodiscard]] Rate server_rate() const;

  const GameLimits& limits_;
  std::unordered_map<std::string, TokenBucket> by_address_;
  TokenBucket by_all_;
};

}  // namespace tenwide::hall
