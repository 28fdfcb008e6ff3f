#pragma once

#include "client/ui/screens/context.hpp"

namespace tenwide::ui {

LaunchOptions link_to_mode(const client::Model& model, const rules::Ruleset& ruleset);

/// What a link must ask for to bring back what is shown, as after a reload.
LaunchOptions shown_link(const Context& context);

}  // namespace tenwide::ui
