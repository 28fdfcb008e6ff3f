#pragma once

#include <filesystem>

namespace tenwide::net {

/// Unless `file` exists, writes a new key and a self-signed certificate to it, readable only by its owner.
void ensure_self_signed(const std::filesystem::path& file);

}  // namespace tenwide::net
