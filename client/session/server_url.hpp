#pragma once

#include <string>

#include "common/wire/address.hpp"

namespace tenwide::client {

/// Where a browser finds this server's page. A host on a local network is given with http, because it
/// can have no certificate that a phone trusts, and any other with https. A link keeps its own form.
std::string home_url_of(const wire::Address& address);

/// The page's address from Welcome.share_url, if it should take the place of `address` in links. Otherwise
/// empty.
std::string offered_home_url(const wire::Address& address, const std::string& share_url);

/// Such an address means another machine to another device.
bool is_loopback(const wire::Address& address);

}  // namespace tenwide::client
