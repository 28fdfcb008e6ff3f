#pragma once

#include <optional>
#include <string>

#include "client/ui/paint/seat_view.hpp"
#include "client/ui/screens/draw_context.hpp"
#include "client/ui/screens/watch_target.hpp"

namespace tenwide::ui {

/// Keeps the session watching a target: it waits for a room to open, and goes after the chosen player when
/// they leave one.
class Watcher {
 public:
  explicit Watcher(WatchTarget target) : target_(std::move(target)), followed_(target_.player) {}

  void update(Context& context);
  /// Returns whether it was of the watcher's own request, and so is told by `absence`.
  bool refused(const pb::Refusal& refusal);
  /// The viewer wants this player's field large, in this game and the next.
  void choose(const SeatView& seat);

  [[nodiscard]] const WatchTarget& target() const { return target_; }
  [[nodiscard]] std::optional<std::size_t> chosen_seat(const client::Table& table) const;
  /// The target is one game, and the server is not playing it.
  [[nodiscard]] bool game_is_over() const;
  /// Why no game is on, and what is waited for, in sentences. Empty if there is nothing to say.
  [[nodiscard]] std::string absence(const client::Model& model) const;
  /// What would bring this view back.
  [[nodiscard]] LaunchOptions link(const client::Model& model) const;

 private:
  enum class RoomState { Unseen, Open, Closed };

  [[nodiscard]] bool follows_a_name() const { return target_.game.empty() && target_.room.empty(); }
  [[nodiscard]] bool is_chosen(std::string_view name) const;
  void ask(Context& context);
  void follow_from_room(Context& context);
  void note_room(Context& context, const pb::Room& room);
  void on_idle(Context& context);

  WatchTarget target_;
  std::string followed_;                  // The chosen player, unless that may be a bot of the server's.
  std::optional<std::string> asked_for_;  // Who was followed at the last request.
  Millis asked_at_ = 0;
  std::optional<pb::Refusal> refusal_;
  RoomState room_ = RoomState::Unseen;
  bool chosen_was_member_ = false;
};

}  // namespace tenwide::ui
