#include "server/web/query.hpp"

#include <algorithm>

#include "common/text/format.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::web {

std::string url_decoded(std::string_view encoded, char for_plus) {
  std::string decoded;
  for (std::size_t at = 0; at < encoded.size(); ++at) {
    const auto byte = encoded[at] == '%' ? text::from_hex(encoded.substr(at + 1, 2)) : std::nullopt;
    if (byte && byte->size() == 1) {
      decoded += *byte;
      at += 2;
    } else {
      decoded += encoded[at] == '+' ? for_plus : encoded[at];
    }
  }
  return decoded;
}

std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view head = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), head.size() + 1));
  return head;
}

Query parse_query(std::string_view query) {
  Query values;
  while (!query.empty()) {
    std::string_view pair = take_until(query, '&');
    const std::string key = url_decoded(take_until(pair, '='));
    values[key] = text::trimmed(url_decoded(pair));
  }
  return values;
}

}  // namespace tenwide::web
