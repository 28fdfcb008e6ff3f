#pragma once

#include <chrono>
#include <filesystem>
#include <string>

namespace tenwide::net {

/// Clients pin a certificate, so by default it does not run out.
inline constexpr std::chrono::years kCertificateLifetime{100};

/// A new self-signed certificate and its key.
std::string self_signed_pem(std::chrono::seconds lifetime = kCertificateLifetime);
/// Unless `file` exists, writes that to it, readable only by its owner.
void ensure_self_signed(const std::filesystem::path& file,
                        std::chrono::seconds lifetime = kCertificateLifetime);

}  // namespace tenwide::net
