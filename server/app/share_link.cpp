#include "server/app/share_link.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tenwide::app {

std::string share_message(const Config& config, const Whereabouts& server) {
  if (config.site == net::AccessScope::Nowhere) return "";
  const auto line = [&](std::string_view label, std::string_view scheme, const std::string& host) {
    return fmt::format("{}: {}://{}/{}\n", label, scheme, wire::Address{host, server.port}.to_string(),
                       server.browser_game ? "play" : "");
  };
  if (!server.certified_host.empty()) return line("link to share", "https", server.certified_host);

  const auto open = std::ranges::find_if(server.addresses, [&](const net::OwnAddress& one) {
    return net::in_scope(config.site, one.neighbour);
  });
  const net::OwnAddress address =
      open == server.addresses.end() ? net::OwnAddress{"localhost", {.loopback = true}} : *open;
  const std::string_view label = address.neighbour.loopback ? "link for this machine" : "link to share";
  if (!server.browser_game || net::in_scope(config.unencrypted_browsers, address.neighbour)) {
    return line(label, "http", address.host);
  }
  return line(label, "https", address.host) +
         (config.certificate.empty()
              ? "browsers will warn of the self-signed certificate; set a trusted one with --certificate\n"
              : "");
}

}  // namespace tenwide::app
