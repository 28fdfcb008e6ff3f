#include "client/ui/screens/room_absence.hpp"

#include <utility>

#include "client/ui/screens/room_state.hpp"

namespace tenwide::ui {
namespace {

constexpr Millis kLongestWaitForServer = 5 * kSecond;

}  // namespace

bool RoomAbsence::guarded(const client::Model& model) const {
  if (guard_ == Guard::HoldStart) return model.room->state.start_held();
  const pb::Room::Member& own = *model.room->own();
  return model.server_has(pb::FEATURE_ROOM_RULES) ? own.sitting_out() : !own.ready();
}

void RoomAbsence::begin(Context& context, Guard guard, Intent open) {
  const client::Model& model = context.model();
  if (model.room->own() == nullptr) return open(context);
  if (state_ == State::Asking && guard != guard_) take_back(context);
  // Until an absence has been taken back, the room does not show what the player had chosen.
  if (std::exchange(guard_, guard) != guard || state_ == State::Here) {
    was_guarded_ = guarded(model);
    was_ready_ = model.room->own()->ready();
  }
  if (guard == Guard::HoldStart) {
    context.session().hold_start(true);
  } else if (model.server_has(pb::FEATURE_ROOM_RULES)) {
    context.session().sit_out();
  } else {
    context.session().set_ready(false);
  }
  state_ = State::Asking;
  open_ = std::move(open);
  give_up_at_ = context.now + kLongestWaitForServer;
}

void RoomAbsence::update(Context& context) {
  const client::Model& model = context.model();
  if (!model.room || model.room->own() == nullptr) state_ = State::Here;
  switch (state_) {
    case State::Here: break;
    case State::Asking:
      // A match may have begun before the server heard.
      if (in_play(model, model.room->own_member) || context.now >= give_up_at_) {
        take_back(context);
      } else if (guarded(model)) {
        state_ = State::Away;
        open_(context);
      }
      break;
    case State::Away: take_back(context); break;
    case State::Returning:
      if (was_guarded_ || !guarded(model) || context.now >= give_up_at_) state_ = State::Here;
      break;
  }
}

void RoomAbsence::take_back(Context& context) {
  state_ = State::Returning;
  give_up_at_ = context.now + kLongestWaitForServer;
  if (was_guarded_) return;
  if (guard_ == Guard::SitOut) {
    context.session().set_ready(was_ready_);
  } else if (context.model().room->hosting()) {
    context.session().hold_start(false);
  }
}

}  // namespace tenwide::ui
