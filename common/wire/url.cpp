#include "common/wire/url.hpp"

#include <algorithm>

#include "common/base/ascii.hpp"
#include "common/text/format.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::wire {
namespace {

/// A link that was copied from a file or a message may end in a line break.
std::string without_blank_ends(std::string_view typed) {
  constexpr std::string_view kBlanks = " \t\r\n";
  typed.remove_prefix(std::min(typed.find_first_not_of(kBlanks), typed.size()));
  return text::trimmed(typed.substr(0, typed.find_last_not_of(kBlanks) + 1));
}

/// Takes what comes before `separator` off the front, with the separator.
std::string_view cut_before(std::string_view& rest, std::string_view separator) {
  const std::string_view head = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), head.size() + separator.size()));
  return head;
}

}  // namespace

std::string form_decoded(std::string_view encoded) {
  std::string bytes;
  for (std::size_t at = 0; at < encoded.size(); ++at) {
    const bool escape = encoded[at] == '%' && at + 2 < encoded.size();
    if (const auto byte = escape ? text::from_hex(encoded.substr(at + 1, 2)) : std::nullopt) {
      bytes += *byte;
      at += 2;
    } else {
      bytes += encoded[at] == '+' ? ' ' : encoded[at];
    }
  }
  return bytes;
}

std::optional<ServerLink> parse_server_link(std::string_view typed) {
  const std::string whole = without_blank_ends(typed);
  std::string_view fragment = whole;
  std::string_view path = cut_before(fragment, "#");
  path = path.substr(0, path.find('?'));
  std::uint16_t usual_port = kDefaultPort;
  if (path.find("://") != std::string_view::npos) {
    const std::string_view scheme = cut_before(path, "://");
    const bool secure = equal_ignoring_case(scheme, "https");
    if (!secure && !equal_ignoring_case(scheme, "http")) return std::nullopt;
    usual_port = secure ? 443 : 80;
  }
  const auto address = parse_address(cut_before(path, "/"), usual_port);
  if (!address) return std::nullopt;
  if (path.ends_with('/')) path.remove_suffix(1);
  // The fragments of the server's other pages mean other things.
  const bool to_game = equal_ignoring_case(path.substr(path.rfind('/') + 1), "play");
  return ServerLink{*address, std::string(to_game ? fragment : "")};
}

std::vector<std::pair<std::string, std::string>> fields_in(std::string_view fragment) {
  const std::string whole = without_blank_ends(fragment);
  std::string_view rest = std::string_view(whole).substr(whole.starts_with('#') ? 1 : 0);
  std::vector<std::pair<std::string, std::string>> fields;
  while (!rest.empty()) {
    std::string_view value = cut_before(rest, "&");
    std::string key = without_blank_ends(form_decoded(cut_before(value, "=")));
    fields.emplace_back(std::move(key), without_blank_ends(form_decoded(value)));
  }
  return fields;
}

}  // namespace tenwide::wire
