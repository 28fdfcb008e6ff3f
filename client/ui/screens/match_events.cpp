#include "client/ui/screens/match_events.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/paint/flight.hpp"

namespace tenwide::ui {

void MatchEvents::take_attacks(const std::deque<client::SeenAttack>& attacks, Millis now) {
  for (const client::SeenAttack& attack : attacks) {
    if (attack.number <= last_attack_) continue;
    last_attack_ = attack.number;
    if (now - attack.heard_at < Flight::kInTheAir)
      strikes_.push_back({attack.from, attack.to, attack.rows, now});
  }
}

/// The only opponent, or else the only one who has just sent something. Overtime garbage is nobody's.
std::optional<std::size_t> MatchEvents::likely_sender(const Scene& scene, std::size_t to, Millis now) const {
  const rules::Board& board = *scene.seats[to].board;
  const bool duel = seats_.size() == 2 && board.time + kSecond < board.ruleset->pressure_from.value_or(0);
  std::optional<std::size_t> sender;
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    if (scene.same_side(seat, to) || (!duel && now - seats_[seat].sent_at > Flight::kInTheAir)) continue;
    if (sender) return std::nullopt;
    sender = seat;
  }
  return sender;
}

void MatchEvents::infer_attacks(const Scene& scene, Millis now) {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    const rules::Board* board = scene.seats[seat].board;
    SeatCounts& counts = seats_[seat];
    if (board != nullptr && std::exchange(counts.sent, board->sent) < board->sent && counts.seen)
      counts.sent_at = now;
  }
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    const rules::Board* board = scene.seats[seat].board;
    if (board == nullptr || board->over()) continue;
    const int rows = board->pending_rows() + board->risen + board->cancelled - seats_[seat].received;
    if (rows <= 0) continue;
    seats_[seat].received += rows;
    if (seats_[seat].seen) strikes_.push_back({likely_sender(scene, seat, now), seat, rows, now});
  }
}

void MatchEvents::take_chat(const std::deque<client::ChatLine>& chat, Millis now) {
  const auto before = std::exchange(messages_, chat.size());
  if (chat.empty() ||
      (before == chat.size() && chat.back().text == newest_.text && chat.back().name == newest_.name))
    return;
  newest_ = chat.back();
  if (before && *before <= chat.size()) message_at_ = now;
}

MatchEvents::Tidings MatchEvents::observe(const Scene& scene, std::size_t large, Millis now) {
  constexpr std::size_t kMostInTheAir = 12;
  // A stack that hovers at the line is not warned of again and again.
  constexpr Millis kQuietAfterDanger = 4000;
  Tidings tidings;
  seats_.resize(scene.seats.size());
  const std::size_t known = strikes_.size();
  if (scene.attacks != nullptr) {
    take_attacks(*scene.attacks, now);
  } else {
    infer_attacks(scene, now);
  }
  for (std::size_t index = known; index < strikes_.size(); ++index)
    tidings.attacked |= strikes_[index].to == large;
  std::erase_if(strikes_, [&](const Strike& strike) { return now - strike.at >= Flight::kShownFor; });
  // In a crowd, those of the large seat are the last to go.
  if (strikes_.size() > kMostInTheAir)
    std::erase_if(strikes_, [&](const Strike& strike) { return strike.to != large && strike.from != large; });

  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    const SeatView& view = scene.seats[seat];
    if (view.board == nullptr) continue;
    const bool seen = std::exchange(seats_[seat].seen, true);
    if (std::exchange(seats_[seat].out, view.out()) == view.out() || !seen) continue;
    // A top-out that was only predicted can be undone.
    std::erase_if(exits_, [&](const Exit& exit) { return exit.seat == seat; });
    if (view.out()) exits_.push_back({seat, now});
    if (view.out() && view.knocked_out_by == large) tidings.victim = seat;
  }
  if (scene.seats[large].in_danger())
    tidings.endangered = now - std::exchange(in_danger_at_, now) > kQuietAfterDanger;
  if (scene.chat != nullptr) take_chat(*scene.chat, now);
  return tidings;
}

}  // namespace tenwide::ui
