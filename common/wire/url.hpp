#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/wire/address.hpp"

/// Links to a server, as the window, the browser and the terminal all read them.
namespace tenwide::wire {

inline constexpr std::string_view kServerLinkRule =
    "an address is HOST, HOST:PORT or [IPv6]:PORT, or a link such as http://HOST:PORT/play#room=NAME";

struct ServerLink {
  Address address;
  std::string fragment;  ///< What follows the # in a link to the game, still encoded.

  bool operator==(const ServerLink&) const = default;
};

inline bool is_link(std::string_view text) {
  return text.starts_with("http://") || text.starts_with("https://");
}

/// Takes a link, with or without its http:// or https://, or a plain address. A link to http://HOST:PORT with
/// no sub-path gives that address, and any other one with `web`. Nothing, if `typed` breaks kServerLinkRule.
std::optional<ServerLink> parse_server_link(std::string_view typed);

/// A % that two hex digits do not follow stands for itself.
std::string form_decoded(std::string_view encoded);

/// The keys and values of a fragment, with or without its #, as URLSearchParams reads them, and trimmed.
std::vector<std::pair<std::string, std::string>> fields_in(std::string_view fragment);

}  // namespace tenwide::wire
