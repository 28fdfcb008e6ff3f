#pragma once

#include "client/ui/screens/context.hpp"

/// The screens on which a host changes their room. They close once the server has taken the change.
namespace tenwide::ui {

ScreenPtr rules_screen(const client::Model& model);
ScreenPtr handicap_screen(const pb::Room::Member& member);

}  // namespace tenwide::ui
