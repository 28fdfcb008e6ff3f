#include "client/ui/screens/scene.hpp"

#include <algorithm>

#include "client/ui/paint/words.hpp"
#include "common/wire/room_rules.hpp"
#include "common/wire/values.hpp"

namespace tenwide::ui {
namespace {

std::shared_ptr<const rules::Board> opening_board(const rules::SharedRuleset& ruleset,
                                                  const std::string& pieces) {
  rules::Board board{.ruleset = ruleset, .field = rules::Field(ruleset->mechanics.height)};
  for (const char number : pieces) {
    const rules::Piece piece = wire::from_wire(static_cast<pb::Piece>(number)).value_or(rules::Piece::T);
    if (!board.falling) {
      board.falling = ruleset->rotation().spawn(piece);
    } else if (std::ssize(board.next) < ruleset->mechanics.previews) {
      board.next.push_back(piece);
    }
  }
  return std::make_shared<const rules::Board>(std::move(board));
}

OwnFigures own_figures(const client::Model& model, const client::Seat& seat) {
  OwnFigures figures{.keys = seat.keys, .keyed_pieces = seat.board ? seat.board->locks : 0};
  // Before the first key the server cannot know that it will be told.
  if (!figures.keys && figures.keyed_pieces == 0 && model.server_has(pb::FEATURE_KEYS))
    figures.keys.emplace();
  return figures;
}

/// For a member of the room who is not playing: a seat of their team, or else the first.
std::size_t teammate_in(const client::Model& model) {
  const pb::Room::Member* own = model.room ? model.room->own() : nullptr;
  const auto& seats = model.table->seats;
  const auto found = std::ranges::find(seats, own != nullptr ? own->team() : 0, &client::Seat::team);
  return found != seats.end() ? static_cast<std::size_t>(found - seats.begin()) : 0;
}

}  // namespace

void Scene::assign_places() {
  for (SeatView& seat : seats) {
    if (!seat.out() || seat.team != 0) continue;
    const auto outlasts = [&](const SeatView& other) {
      return !other.out() || other.board->time > seat.board->time;
    };
    seat.place = 1 + static_cast<int>(std::ranges::count_if(seats, outlasts));
  }
}

void Scene::add_news(const client::Model& model, bool with_chat) {
  if (model.room && with_chat) chat = &model.room->chat;
  if (!model.server_has(pb::FEATURE_ROOM_RULES)) attacks = nullptr;
}

std::optional<std::size_t> Scene::own_seat() const {
  return seats[first_choice].own ? std::optional(first_choice) : std::nullopt;
}

std::vector<std::size_t> Scene::targets() const {
  std::vector<std::size_t> found;
  const auto own = own_seat();
  if (room_rules->targeting() != pb::TARGETING_CHOSEN || !own || before_start) return found;
  if (seats[*own].board != nullptr && seats[*own].board->over()) return found;
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    if (!same_side(*own, seat) && !seats[seat].out()) found.push_back(seat);
  }
  if (found.size() < 2) found.clear();
  return found;
}

std::string Scene::survivors_text() const {
  return tr("Still in: {} of {}", std::ssize(seats) - std::ranges::count_if(seats, &SeatView::out),
            seats.size());
}

Millis Scene::count(Millis now) const {
  return starts_at ? (std::max<Millis>(*starts_at - now, 1) + 999) / 1000 : 0;
}

Scene spectators_scene(const client::Table& table, std::size_t large_seat) {
  Scene scene{.game_id = table.game_id,
              .ruleset = table.ruleset,
              .first_choice = large_seat,
              .room_rules = &table.room_rules,
              .attacks = &table.attacks,
              .target = table.target};
  if (table.set) scene.set = &*table.set;
  if (table.result && table.result->has_set()) scene.set = &table.result->set();
  for (const client::Seat& seat : table.seats) {
    scene.seats.push_back({.name = seat.name,
                           .bot = seat.bot,
                           .paused = seat.paused,
                           .board = seat.board ? &*seat.board : nullptr,
                           .member = seat.member,
                           .team = seat.team,
                           .handicap = wire::from_wire(seat.handicap),
                           .knocked_out_by = seat.knocked_out_by});
    if (seat.knocked_out_by) scene.seats.back().knocked_out_by_name = table.seats[*seat.knocked_out_by].name;
  }
  scene.assign_places();
  return scene;
}

Scene scene_of(const client::Session& session, const rules::SharedRuleset& otherwise) {
  const auto& table = session.model().table;
  if (!table || table->seats.empty()) return {.ruleset = otherwise, .seats = {SeatView{}}};
  Scene scene = spectators_scene(
      *table, table->own_seat.value_or(table->followed_seat.value_or(teammate_in(session.model()))));
  scene.add_news(session.model(), true);
  if (table->own_seat) {
    SeatView& own = scene.seats[*table->own_seat];
    own.own = true;
    own.figures = own_figures(session.model(), table->seats[*table->own_seat]);
    scene.solo_starts_in = session.starts_in();
    own.paused = session.paused();
    if (session.own_board() != nullptr) own.board = session.own_board();
    if (own.out()) scene.assign_places();
  }
  return scene;
}

bool plays_next(const pb::Room::Member& member) {
  return member.ready() && !member.away() && !member.queued();
}

Scene scene_before_match(const client::Model& model, bool with_chat) {
  const client::RoomView& room = *model.room;
  const pb::Room& state = room.state;
  Scene scene{.ruleset = wire::with_room_rules(model.modes.ruleset_of(state.mode_id()), state.rules()),
              .room_rules = &state.rules(),
              .set = &state.set(),
              .before_start = true,
              .starts_at = room.starts_at};
  scene.add_news(model, with_chat);
  for (const pb::Room::Member& member : state.members()) {
    if (!plays_next(member)) continue;
    const bool own = member.id() == room.own_member;
    if (own) scene.first_choice = scene.seats.size();
    scene.seats.push_back({.name = member.name(),
                           .bot = member.bot(),
                           .own = own,
                           .member = member.id(),
                           .team = member.team(),
                           .handicap = wire::from_wire(member.handicap())});
    if (member.has_rating()) scene.seats.back().rating = member.rating();
  }
  // The room is told that the match has begun a moment before its table comes, and nobody is ready then.
  while (scene.seats.size() < 2) scene.seats.emplace_back();
  scene.opening = opening_board(rules::with_handicap(scene.ruleset, scene.seats[scene.first_choice].handicap),
                                state.first_pieces());
  for (SeatView& seat : scene.seats) seat.board = scene.opening.get();
  scene.game_id = fmt::format("before {} {}", scene.seats.size(), scene.first_choice);
  return scene;
}

}  // namespace tenwide::ui
