#include "client/ui/paint/flight.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

namespace tenwide::ui {
namespace {

constexpr Millis kBurstTime = 260;
constexpr Millis kFlightFrame = 16;

Rect square_round(Vec centre, float radius) {
  return {centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
}

/// An arc that is thrown upward, so that it passes over the stacks.
Vec along_arc(Vec from, Vec to, float share) {
  const float lift = std::min(std::abs(to.x - from.x) * 0.3F + 20, std::min(from.y, to.y) * 0.7F);
  return from + (to - from) * share - Vec{0, 4 * lift * share * (1 - share)};
}

/// From `tail` to `head`, as shares of the way.
void draw_trail(Canvas& canvas, const Flight& flight, float tail, float head, float width) {
  if (head <= tail) return;
  std::array<Vec, 16> points;
  const float step = (head - tail) / (points.size() - 1);
  for (Vec& point : points) point = along_arc(*flight.from, flight.to, std::exchange(tail, tail + step));
  canvas.streak(points, width, flight.colour);
}

void draw_orb(Canvas& canvas, Vec at, float radius, const Flight& flight) {
  canvas.rounded(square_round(at, radius * 1.35F), radius * 2, flight.colour.faded(0.25F));
  canvas.rounded(square_round(at, radius), radius, flight.colour);
  canvas.text(square_round(at, radius), std::to_string(flight.rows),
              {flight.size, theme::kWell, Align::Centre, true, TextRole::Decoration});
}

}  // namespace

std::optional<Millis> draw_flight(Canvas& canvas, const Flight& flight, Millis age, bool reduced_motion) {
  const float radius = flight.size * 0.8F;
  const Millis landed_for = flight.from ? age - Flight::kInTheAir : age;
  const bool moving = !reduced_motion && landed_for < kBurstTime;
  if (!moving && !reduced_motion && !flight.stays) return std::nullopt;
  Vec at = flight.to;
  if (flight.from && reduced_motion) draw_trail(canvas, flight, 0, 1, 5);
  if (flight.from && moving) {
    const float gone = static_cast<float>(age) / Flight::kInTheAir;
    const float head = std::min(gone * (0.6F + 0.4F * gone), 1.F);
    draw_trail(canvas, flight, std::max(gone - 0.55F, 0.F), head, radius * 2);
    at = along_arc(*flight.from, flight.to, head);
  }
  if (moving && landed_for >= 0) {
    const float spread = static_cast<float>(landed_for) / kBurstTime;
    const float reach = radius * (1.3F + 2 * std::sqrt(spread));
    canvas.outline(square_round(at, reach), reach, 1 + 4 * (1 - spread), flight.colour.faded(1 - spread));
  }
  draw_orb(canvas, at, radius, flight);
  return moving ? kFlightFrame : Flight::kShownFor - age;
}

}  // namespace tenwide::ui
