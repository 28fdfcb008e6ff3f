#pragma once

#include <array>

#include "client/ui/paint/geometry.hpp"

/// The game's look: lit tiles on deep ink, with one warm accent. The web page uses the same colours.
namespace tenwide::ui::theme {

inline constexpr Colour kBackdrop = rgb(0x0D1222);  ///< Behind everything.
inline constexpr Colour kWell = rgb(0x080B17);      ///< Inside a field or a text box.
inline constexpr Colour kGrid = rgb(0x141B31);      ///< The lines of an empty field.
inline constexpr Colour kPanel = rgb(0x171F38);
inline constexpr Colour kRaised = rgb(0x26335E);  ///< Buttons and rows.
inline constexpr Colour kHover = rgb(0x364882);
inline constexpr Colour kEdge = rgb(0x2E3A63);

inline constexpr Colour kText = rgb(0xF3F0E8);
inline constexpr Colour kMuted = rgb(0x9AA6CC);
inline constexpr Colour kAccent = rgb(0xFFB84D);  ///< The main action, the focus and one's own rows.
inline constexpr Colour kOnAccent = rgb(0x1F1503);
inline constexpr Colour kGood = rgb(0x4FDDB0);
inline constexpr Colour kDanger = rgb(0xFF6678);
inline constexpr Colour kBot = rgb(0x7CC4FF);       ///< The label of a bot.
inline constexpr Colour kTogether = rgb(0xB09CFF);  ///< The ways to play with others.

/// A dark, rich shade of a light colour, for a surface that has that colour on it.
constexpr Colour deep(Colour light) {
  const auto shade = [](int part) { return static_cast<std::uint8_t>(part * part * part / (255 * 255)); };
  return kPanel.mixed({shade(light.r), shade(light.g), shade(light.b)}, 0.36F);
}

/// Teams are numbered from 1 to 4. A player with no team has 0.
constexpr Colour team_colour(unsigned team) {
  return std::array{kMuted, rgb(0x5CC8FF), rgb(0xFF7A59), rgb(0xB5E05A), rgb(0xB09CFF)}[team];
}

/// By rules::Cell: empty, I, O, T, J, L, Z, S, garbage.
inline constexpr std::array kCells{kWell,         rgb(0xFF7A59), rgb(0x5CC8FF), rgb(0xFFCF56), rgb(0x3FD6A8),
                                   rgb(0xF2699F), rgb(0x9B85FF), rgb(0xB5E05A), rgb(0x5F6A8C)};

/// The same cells in even steps of lightness, for players who cannot rely on hue.
inline constexpr std::array kDistinctCells{kWell,         rgb(0xF0703C), rgb(0xC4ECFF),
                                           rgb(0xFFFAD6), rgb(0x40DCB4), rgb(0xD8407F),
                                           rgb(0x5A46DC), rgb(0xB4E050), rgb(0x343C58)};

}  // namespace tenwide::ui::theme
