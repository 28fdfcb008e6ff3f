#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "client/ui/screens/launch_options.hpp"

/// Links to the game. What follows the # is written as URLSearchParams writes it.
namespace tenwide::ui {

/// Takes what follows the #, with or without it. Unknown keys are skipped. A bad link asks for nothing but
/// its language and its frame, and has an `error`.
LaunchOptions parse_link(std::string_view fragment);
/// For the window: a link with its server, or an address alone. Nothing if it is neither.
std::optional<LaunchOptions> parse_whole_link(std::string_view typed);
/// The inverse of parse_link, without the #. A recovery code is left out.
std::string fragment_of(const LaunchOptions& launch);

std::string play_url(const std::string& home_url, const LaunchOptions& launch);

}  // namespace tenwide::ui
