#include "common/rules/finesse.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

namespace tenwide::rules {
namespace {

/// Of two ways that are as short, the one whose presses come first here is taught.
constexpr std::array<KeyPress, 7> kKeyPresses{{{Action::Left},
                                               {Action::Right},
                                               {Action::Left, true},
                                               {Action::Right, true},
                                               {Action::Clockwise},
                                               {Action::Anticlockwise},
                                               {Action::Flip}}};

/// The cells of a piece that has been let down to the floor, one bit for each.
std::uint64_t footprint(const RotationSystem& rotation, const Placement& at) {
  const int bottom = rotation.bottom(at);
  std::uint64_t bits = 0;
  for (const Point cell : rotation.cells(at))
    bits |= std::uint64_t{1} << ((cell.y - bottom) * kWidth + cell.x);
  return bits;
}

std::optional<Placement> after_press(const RotationSystem& rotation, const Field& field, Placement at,
                                     KeyPress press) {
  if (press.action == Action::Left || press.action == Action::Right) {
    const Point step{press.action == Action::Left ? -1 : 1, 0};
    while (rotation.fits(field, at.moved(step))) {
      at = at.moved(step);
      if (!press.to_wall) break;
    }
    return at;
  }
  Turn turn = press.action == Action::Clockwise ? Turn::Clockwise : Turn::Anticlockwise;
  if (press.action == Action::Flip) turn = Turn::Half;
  const auto turned = rotation.turned(field, at, turn);
  return turned ? std::optional(turned->placement) : std::nullopt;
}

}  // namespace

std::vector<KeyPress> fewest_presses(const Ruleset& ruleset, const Placement& target) {
  struct Reached {
    Placement at;
    std::size_t from = 0;
    KeyPress by;
  };
  const RotationSystem& rotation = ruleset.rotation();
  const Field open;
  const std::uint64_t wanted = footprint(rotation, target);
  // Half way up, neither the floor nor the ceiling is in the way of a turn.
  std::vector<Reached> reached;
  reached.reserve(std::size_t{4} * kWidth);
  reached.push_back({.at = {target.piece, 0, {rotation.spawn(target.piece).pivot.x, kVisibleRows / 2}}});
  std::array<unsigned, 4> columns_seen{};
  const auto first_time = [&](const Placement& at) {
    unsigned& seen = columns_seen[static_cast<std::size_t>(at.turns)];
    const unsigned before = seen;
    seen |= 1U << (at.pivot.x + 1);
    return seen != before;
  };
  first_time(reached[0].at);

  for (std::size_t index = 0; index < reached.size(); ++index) {
    const Placement at = reached[index].at;
    if (footprint(rotation, at) == wanted) {
      std::vector<KeyPress> presses;
      for (std::size_t step = index; step > 0; step = reached[step].from) presses.push_back(reached[step].by);
      std::ranges::reverse(presses);
      return presses;
    }
    for (const KeyPress press : kKeyPresses) {
      const auto to = ruleset.allows(press.action) ? after_press(rotation, open, at, press) : std::nullopt;
      if (to && first_time(*to)) reached.push_back({*to, index, press});
    }
  }
  return {};
}

}  // namespace tenwide::rules
