#pragma once

#include <memory>

#include "client/play/practice.hpp"
#include "client/ui/screens/context.hpp"

/// The screens that only the page of practice opens.
namespace tenwide::ui {

/// The page keeps the game too, so that leaving it loses nothing.
ScreenPtr free_play_screen(std::shared_ptr<client::PracticeGame> game);
ScreenPtr drill_screen(Context& context, const rules::Ruleset& mode);

}  // namespace tenwide::ui
