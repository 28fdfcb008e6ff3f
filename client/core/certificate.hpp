#pragma once

#include <openssl/ssl.h>

#include <string>

namespace tenwide::client {

/// The SHA-256 of the server's certificate, in hexadecimal. Empty if it showed none.
std::string fingerprint_of(const SSL* connection);

/// Whether the system's authorities vouch for that certificate as `host`'s. Reading them takes a while.
bool system_vouches(const SSL* connection, const std::string& host);

}  // namespace tenwide::client
