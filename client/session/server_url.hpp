#pragma once

#include <string>

#include "common/wire/address.hpp"

namespace tenwide::client {

/// Where a browser finds this server's page. A host on a local network is given with http, because it
/// can have no certificate that a phone trusts, and any other with https.
std::string home_url_of(const wire::Address& address);

/// Such an address means another machine to another device.
bool is_loopback(const wire::Address& address);

}  // namespace tenwide::client
