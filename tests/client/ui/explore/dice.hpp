#pragma once

#include <cstdint>
#include <iterator>
#include <random>

namespace tenwide::explore {

/// Seeded choices that are the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  int below(int limit) { return static_cast<int>(engine_() % static_cast<std::uint64_t>(limit)); }
  bool one_in(int count) { return below(count) == 0; }
  float between(float least, float most) {
    return least + (most - least) * static_cast<float>(below(1000)) / 1000;
  }
  auto pick(const auto& choices) {
    return *std::next(std::begin(choices), below(static_cast<int>(std::size(choices))));
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace tenwide::explore
