#pragma once

#include <chrono>
#include <filesystem>

namespace tenwide::net {

/// Unless `file` exists, writes a new key and a self-signed certificate to it, readable only by its owner.
/// Clients pin the certificate, so by default it does not run out.
void ensure_self_signed(const std::filesystem::path& file,
                        std::chrono::seconds lifetime = std::chrono::years(100));

}  // namespace tenwide::net
