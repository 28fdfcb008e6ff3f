#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace tenwide::text {

inline constexpr std::size_t kMaxNameLength = 20;
inline constexpr std::string_view kNameRule =
    "a name is 1 to 20 characters, with no control or invisible ones";

/// The name of a player or a room.
struct Name {
  std::string shown;  ///< In normal form C, with single plain spaces between its words.
  std::string key;    ///< The same for every letter case and Unicode form.

  bool operator==(const Name&) const = default;
};

/// Nothing, if `typed` breaks kNameRule.
std::optional<Name> parse_name(std::string_view typed);

}  // namespace tenwide::text
