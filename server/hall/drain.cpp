#include "server/hall/drain.hpp"

#include <algorithm>

namespace tenwide::hall {
namespace {

constexpr Millis kDrainCheckInterval = 250;
/// For people to read the warning, or the last match's result.
constexpr Millis kReadingTime = 5 * kSecond;

}  // namespace

void Drain::begin(Millis longest) {
  context_.drain_ends_at = context_.now + longest;
  quiet_from_ = context_.now;
  context_.handing_over = context_.cluster->begin_drain();
  if (!context_.handing_over) announcer_.tell_drain();
  for (Room* const room : lobby_.rooms()) room->update();
  // Not at once, so that the answer to the order is on its way first.
  timer_.set(context_.now + kDrainCheckInterval);
}

bool Drain::must_wait() const {
  const auto is_race = [](const auto& entry) {
    const Table& table = *entry.second;
    return table.solo() && !table.pausable() && table.seats().front().peer != nullptr;
  };
  // Its host sends it away once it is not in a match.
  const auto is_relayed = [&](const auto& entry) {
    return context_.handing_over && entry.second.template is<state::Relayed>();
  };
  return std::ranges::any_of(context_.peers, is_relayed) ||
         std::ranges::any_of(tables_.by_serial(), is_race) ||
         std::ranges::any_of(lobby_.rooms(), &Room::is_playing);
}

void Drain::check() {
  if (context_.handing_over) context_.cluster->hand_over();
  const bool waiting = must_wait();
  if (waiting) quiet_from_ = context_.now;
  const bool done = !waiting && (context_.peers.empty() || context_.now >= quiet_from_ + kReadingTime);
  if (done || context_.now >= *context_.drain_ends_at) return context_.host.drained();
  timer_.set(context_.now + kDrainCheckInterval);
}

}  // namespace tenwide::hall
