#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tenwide::text {

/// Lower case, two digits a byte.
std::string to_hex(std::string_view bytes);
std::optional<std::string> from_hex(std::string_view hex);

/// Such as 2026-01-31T18:04:59Z.
std::string iso_time(std::int64_t unix_ms);

/// Such as 1:02.345, or 1:01:02.345 from an hour on.
std::string duration_text(std::int64_t ms);

}  // namespace tenwide::text
