#include "common/text/format.hpp"

#include <fmt/format.h>

#include <charconv>
#include <chrono>

namespace tenwide::text {

std::string to_hex(std::string_view bytes) {
  std::string hex;
  for (const char byte : bytes) hex += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return hex;
}

std::optional<std::string> from_hex(std::string_view hex) {
  if (hex.size() % 2 != 0) return std::nullopt;
  std::string bytes;
  for (std::size_t at = 0; at < hex.size(); at += 2) {
    unsigned char byte = 0;
    const char* const digits = &hex[at];
    if (std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) return std::nullopt;
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

std::string iso_time(std::int64_t unix_ms) {
  using namespace std::chrono;
  const auto moment = floor<seconds>(sys_time<milliseconds>(milliseconds(unix_ms)));
  const year_month_day date(floor<days>(moment));
  const hh_mm_ss clock(moment - floor<days>(moment));
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

std::string duration_text(std::int64_t ms) {
  const std::chrono::hh_mm_ss clock{std::chrono::milliseconds(ms)};
  const std::string rest = fmt::format("{:02}.{:03}", clock.seconds().count(), clock.subseconds().count());
  if (clock.hours().count() == 0) return fmt::format("{}:{}", clock.minutes().count(), rest);
  return fmt::format("{}:{:02}:{}", clock.hours().count(), clock.minutes().count(), rest);
}

}  // namespace tenwide::text
