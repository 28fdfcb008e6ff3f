#pragma once

#include <openssl/ssl.h>

#include <string>
#include <vector>

#include "client/session/trust.hpp"

namespace tenwide::client {

/// The SHA-256 of the server's certificate, in hexadecimal. Empty if it showed none.
std::string fingerprint_of(const SSL* connection);

/// Why the system does not trust that certificate as `host`'s; empty if it does. Reading its authorities
/// takes a while.
std::vector<CertificateProblem> certificate_problems(const SSL* connection, const std::string& host);

}  // namespace tenwide::client
