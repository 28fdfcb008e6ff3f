#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/session/session.hpp"
#include "client/ui/paint/seat_view.hpp"

namespace tenwide::ui {

/// The seats of a game or a match, wherever they come from. It points into what it was made of.
struct Scene {
  std::string game_id;
  rules::SharedRuleset ruleset;
  std::vector<SeatView> seats;
  std::size_t first_choice = 0;  ///< The seat to show large, until another is chosen or it is out.
  std::optional<rules::Placement> hint;
  bool hold_first = false;  ///< The hint is for the piece that Hold brings.

  const pb::RoomRules* room_rules = &pb::RoomRules::default_instance();
  const pb::Set* set = &pb::Set::default_instance();
  /// Null where attacks are not told, as in a replay or by a server of release 1.0.
  const std::deque<client::SeenAttack>* attacks = nullptr;
  const std::deque<client::ChatLine>* chat = nullptr;
  std::optional<std::size_t> target;  ///< What the player last chose.

  bool replay = false;
  bool before_start = false;
  std::optional<Millis> starts_at;
  Millis solo_starts_in = 0;
  std::shared_ptr<const rules::Board> opening;  ///< What every seat shows before the start.

  /// Gives a place to every seat that is out, unless it has a team to share one with.
  void assign_places();
  /// Adds what the server has said beside the table.
  void add_news(const client::Model& model, bool with_chat);

  [[nodiscard]] bool same_side(std::size_t a, std::size_t b) const {
    return a == b || (seats[a].team != 0 && seats[a].team == seats[b].team);
  }
  [[nodiscard]] std::optional<std::size_t> own_seat() const;
  /// The living opponents that the player may choose among. None, unless there is a choice.
  [[nodiscard]] std::vector<std::size_t> targets() const;
  /// Such as "Still in: 3 of 8".
  [[nodiscard]] std::string survivors_text() const;
  /// The whole seconds to the start, or 0 if that is not known.
  [[nodiscard]] Millis count(Millis now) const;
};

Scene spectators_scene(const client::Table& table, std::size_t large_seat);
/// The session's table. Without one, a single empty seat under these rules.
Scene scene_of(const client::Session& session, const rules::SharedRuleset& otherwise = {});

/// In a countdown, whether this member gets a seat.
bool plays_next(const pb::Room::Member& member);
/// Those who are about to play in the model's room, with their first pieces.
Scene scene_before_match(const client::Model& model, bool with_chat = true);

}  // namespace tenwide::ui
