#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace tenwide::text {

/// In letters and digits, of which each holds five random bits.
inline constexpr std::size_t kOneTimeCodeLength = 10;
inline constexpr std::size_t kRecoveryCodeLength = 25;
inline constexpr std::string_view kCodeRule =
    "a one-time code has 10 letters and digits, and a recovery code has 25";

/// What lets a device use a name.
struct Code {
  std::string text;  ///< In capitals, in groups of five with dashes between them.

  /// If not, it is a recovery code, which must never be put in a link.
  [[nodiscard]] bool one_time() const;
  bool operator==(const Code&) const = default;
};

/// Ignores case, width, spaces and dashes, and reads O as 0, I and L as 1, and U as V. It also takes a whole
/// link with a one-time code after its #. Nothing, if `typed` breaks kCodeRule.
std::optional<Code> parse_code(std::string_view typed);

/// Has one character for each byte.
Code code_from_random(std::string_view bytes);

}  // namespace tenwide::text
