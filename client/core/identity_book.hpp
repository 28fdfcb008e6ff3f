#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "common/text/name.hpp"

namespace tenwide::client {

struct KeptName {
  text::Name name;
  std::string secret;

  bool operator==(const KeptName&) const = default;
};

/// One server, wherever it has been found.
struct KnownServer {
  std::string fingerprint;  ///< Empty if it has only been reached without TLS.
  std::vector<std::string> places;
  std::vector<KeptName> names;

  [[nodiscard]] bool is_at(std::string_view place) const;
  KeptName* find(const text::Name& name);

  bool operator==(const KnownServer&) const = default;
};

/// The contents of an identity file, in the format that docs/settings.md describes.
struct IdentityBook {
  std::vector<KnownServer> servers;

  /// Throws files::FileError.
  static IdentityBook read(const std::filesystem::path& file);
  [[nodiscard]] std::string text() const;

  KnownServer* at_place(std::string_view place);
  KnownServer* with_certificate(std::string_view fingerprint);

  bool operator==(const IdentityBook&) const = default;
};

}  // namespace tenwide::client
