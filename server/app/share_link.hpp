#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/app/config.hpp"
#include "server/net/own_address.hpp"

namespace tenwide::app {

/// What the link to a running server is made from.
struct Whereabouts {
  std::vector<net::OwnAddress> addresses;  ///< The best first.
  std::uint16_t port = 0;
  std::string certified_host;  ///< The name in the operator's certificate, if there is one.
  bool browser_game = true;
};

/// The lines that give the operator a link to share. Empty if no browser may reach the server.
std::string share_message(const Config& config, const Whereabouts& server);
/// The address of the server's page in that link, with its last slash. Empty if no other machine can use it.
std::string share_url(const Config& config, const Whereabouts& server);
/// The same, even if only this machine can use it.
std::string page_url(const Config& config, const Whereabouts& server);

}  // namespace tenwide::app
