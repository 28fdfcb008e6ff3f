#include "server/store/glicko.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tenwide::store {
namespace {

constexpr double kScale = 173.7178;
/// How fast volatility may change.
constexpr double kTau = 0.5;
constexpr double kTolerance = 1e-6;
constexpr int kMostRounds = 100;
/// Keeps the variance finite when the outcome was all but certain.
constexpr double kLeastInformation = 1e-9;

double squared(double x) {
  return x * x;
}

/// The paper's step 5: the root of its f, by the Illinois method.
double next_volatility(double volatility, double phi, double variance, double improvement) {
  const double start = std::log(squared(volatility));
  const double spread = squared(phi) + variance;
  const double surprise = squared(improvement) - spread;
  const auto f = [&](double x) {
    const double power = std::exp(x);
    return power * (surprise - power) / (2 * squared(spread + power)) - (x - start) / squared(kTau);
  };
  double a = start;
  double b = surprise > 0 ? std::log(surprise) : start - kTau;
  while (surprise <= 0 && f(b) < 0) b -= kTau;
  double at_a = f(a);
  double at_b = f(b);
  for (int round = 0; round < kMostRounds && std::abs(b - a) > kTolerance; ++round) {
    const double c = a + (a - b) * at_a / (at_b - at_a);
    const double at_c = f(c);
    if (at_c * at_b <= 0) {
      a = b;
      at_a = at_b;
    } else {
      at_a /= 2;
    }
    b = c;
    at_b = at_c;
  }
  return std::exp(a / 2);
}

}  // namespace

Rating rated_after(const Rating& before, std::span<const RatedGame> games) {
  double information = 0;
  double excess = 0;
  for (const RatedGame& game : games) {
    const double weight = 1 / std::sqrt(1 + 3 * squared(game.opponent.deviation / kScale / std::numbers::pi));
    const double expected = 1 / (1 + std::exp(-weight * (before.rating - game.opponent.rating) / kScale));
    information += squared(weight) * expected * (1 - expected);
    excess += weight * (game.outcome - expected);
  }
  information = std::max(information, kLeastInformation);
  const double phi = before.deviation / kScale;
  const double volatility = next_volatility(before.volatility, phi, 1 / information, excess / information);
  // Nobody is ever less known than a newcomer.
  const double next_phi = std::min(1 / std::sqrt(1 / (squared(phi) + squared(volatility)) + information),
                                   Rating{}.deviation / kScale);
  return {before.rating + kScale * squared(next_phi) * excess, kScale * next_phi, volatility};
}

}  // namespace tenwide::store
