#include "common/wire/url.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/ascii.hpp"
#include "common/base/cut.hpp"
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
  const std::string_view scheme = path.find("://") == std::string_view::npos ? "" : cut_before(path, "://");
  const std::string_view authority = cut_before(path, "/");
  if (path.ends_with('/')) path.remove_suffix(1);
  const std::string_view page = path.substr(path.rfind('/') + 1);
  const bool to_game = equal_ignoring_case(page, "play") || page == "play.html";
  if (to_game || page == "index.html") path.remove_suffix(page.size());

  // Port 0 stands for none, which no link can mean otherwise.
  const bool has_port = parse_address(authority, 0).value_or(Address{.port = 0}).port != 0;
  const bool direct = path.empty() && (scheme.empty() || (has_port && equal_ignoring_case(scheme, "http")));
  const std::optional<Address> address =
      direct
          ? parse_address(authority)
          : parse_web_address(fmt::format("{}://{}/{}", scheme.empty() ? "https" : scheme, authority, path));
  if (!address) return std::nullopt;
  // The fragments of the server's other pages mean other things.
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
