#pragma once

#include <optional>
#include <string>

#include "client/native/identities.hpp"

/// The places of servers that are reached by a link. The certificate there may be a proxy's that fronts many
/// servers, so it must never make two places count as one server.
namespace tenwide::client {

/// Nothing for any other place.
std::optional<wire::Address> web_address_at(const std::string& place);

/// At a link, mixes the place into the fingerprint, which then matches no other place's, even for
/// release 1.0. Doing it twice gives the real fingerprint back.
ContactedServer bound_to_place(ContactedServer server);

/// HOST:PORT and https://HOST:PORT/ are two ways to one server. Nothing for any other place.
std::optional<std::string> twin_place_of(const std::string& place);

}  // namespace tenwide::client
