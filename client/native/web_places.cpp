#include "client/native/web_places.hpp"

#include <openssl/sha.h>

#include <array>

#include "common/text/format.hpp"
#include "common/wire/url.hpp"

namespace tenwide::client {

std::optional<wire::Address> web_address_at(const std::string& place) {
  const auto link = wire::is_link(place) ? wire::parse_server_link(place) : std::nullopt;
  return link ? std::optional(link->address) : std::nullopt;
}

ContactedServer bound_to_place(ContactedServer server) {
  if (!wire::is_link(server.place)) return server;
  std::array<unsigned char, SHA256_DIGEST_LENGTH> mask{};
  SHA256(reinterpret_cast<const unsigned char*>(server.place.data()), server.place.size(), mask.data());
  std::string digest = text::from_hex(server.fingerprint).value_or("");
  for (std::size_t at = 0; at < digest.size(); ++at)
    digest[at] = static_cast<char>(static_cast<unsigned char>(digest[at]) ^ mask.at(at));
  server.fingerprint = text::to_hex(digest);
  return server;
}

std::optional<std::string> twin_place_of(const std::string& place) {
  if (const auto linked = web_address_at(place))
    return linked->web == wire::WebRoute{} ? std::optional(place_of(linked->without_web())) : std::nullopt;
  const auto direct = place == kEmbeddedPlace ? std::nullopt : wire::parse_address(place);
  if (!direct) return std::nullopt;
  return place_of({direct->host, direct->port, wire::WebRoute{}});
}

}  // namespace tenwide::client
