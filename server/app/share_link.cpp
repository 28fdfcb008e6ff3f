#include "server/app/share_link.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tenwide::app {
namespace {

struct SharedPage {
  std::string url;
  bool loopback = false;
  bool self_signed = false;
};

SharedPage best_page(const Config& config, const Whereabouts& server) {
  if (!config.public_url.empty()) return {config.public_url};
  const auto url = [&](std::string_view scheme, const std::string& host) {
    return fmt::format("{}://{}/", scheme, wire::Address{host, server.port}.to_string());
  };
  if (!server.certified_host.empty()) return {url("https", server.certified_host)};

  const auto open = std::ranges::find_if(server.addresses, [&](const net::OwnAddress& one) {
    return net::in_scope(config.site, one.neighbour);
  });
  const net::OwnAddress address =
      open == server.addresses.end() ? net::OwnAddress{"localhost", {.loopback = true}} : *open;
  const bool plain = !server.browser_game || net::in_scope(config.unencrypted_browsers, address.neighbour);
  return {url(plain ? "http" : "https", address.host), address.neighbour.loopback,
          !plain && config.certificate.empty()};
}

}  // namespace

std::string share_message(const Config& config, const Whereabouts& server) {
  if (config.site == net::AccessScope::Nowhere) return "";
  const SharedPage page = best_page(config, server);
  return fmt::format(
      "{}: {}{}\n{}", page.loopback ? "link for this machine" : "link to share", page.url,
      server.browser_game ? "play" : "",
      page.self_signed
          ? "browsers will warn of the self-signed certificate; set a trusted one with --certificate\n"
          : "");
}

std::string share_url(const Config& config, const Whereabouts& server) {
  if (config.site == net::AccessScope::Nowhere) return "";
  const SharedPage page = best_page(config, server);
  return page.loopback ? "" : page.url;
}

std::string page_url(const Config& config, const Whereabouts& server) {
  return best_page(config, server).url;
}

}  // namespace tenwide::app
