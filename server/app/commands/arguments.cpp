#include "server/app/commands/arguments.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <string_view>

#include "common/text/unicode.hpp"
#include "server/app/wall_clock.hpp"
#include "server/store/act.hpp"

namespace tenwide::app {

text::Name name_argument(const Call& call) {
  return store::checked_name(call.text("NAME"));
}

std::int64_t duration_argument(const Call& call, std::int64_t otherwise, bool zero_allowed) {
  constexpr std::string_view kUnits = "smhd";
  constexpr std::array<std::int64_t, 4> kUnitMs{1000, 60'000, 3'600'000, store::kMsPerDay};
  if (!call.has("--for")) return otherwise;
  const std::string typed = call.text("--for");
  const std::size_t digits = typed.find_first_not_of("0123456789");
  if (digits == 0 || digits == std::string::npos || digits + 1 != typed.size() ||
      kUnits.find(typed.back()) == std::string_view::npos) {
    throw BadArgument(
        fmt::format("--for takes a whole number and s, m, h or d, such as 30m or 7d, not \"{}\"",
                    text::printable(typed)));
  }
  const std::int64_t unit = kUnitMs.at(kUnits.find(typed.back()));
  std::int64_t count = 0;
  if (std::from_chars(typed.data(), typed.data() + digits, count).ec != std::errc{} ||
      count > store::kLongestTermMs / unit) {
    throw BadArgument(fmt::format("--for can be at most {}d", store::kLongestTermMs / store::kMsPerDay));
  }
  if (count == 0 && !zero_allowed) throw BadArgument("--for must be more than 0");
  return count * unit;
}

pb::Moderate act_with(pb::Moderate::Act kind, const std::string& subject, const std::string& text,
                      std::int64_t for_ms) {
  pb::Moderate act;
  act.set_act(kind);
  act.set_subject(subject);
  act.set_text(text);
  act.set_for_ms(for_ms);
  return act;
}

store::ActResult moderate(const Call& call, const pb::Moderate& act) {
  return store::moderate(call.config.location(), act, wall_clock_ms());
}

}  // namespace tenwide::app
