#pragma once

#include <algorithm>
#include <filesystem>
#include <initializer_list>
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

/// Strings without repeats, in the order in which they were added.
class StringSet {
 public:
  StringSet() = default;
  StringSet(std::initializer_list<std::string> items) : items_(items) {}

  [[nodiscard]] auto begin() const { return items_.begin(); }
  [[nodiscard]] auto end() const { return items_.end(); }
  [[nodiscard]] bool empty() const { return items_.empty(); }
  [[nodiscard]] bool contains(std::string_view item) const { return std::ranges::count(items_, item) > 0; }

  void add(const std::string& item) {
    if (!contains(item)) items_.push_back(item);
  }
  void add_all(const StringSet& others) {
    for (const std::string& item : others) add(item);
  }
  std::size_t erase(const std::string& item) { return std::erase(items_, item); }

  bool operator==(const StringSet&) const = default;

 private:
  std::vector<std::string> items_;
};

/// One entry for a server. It has one secret for each name, so a server for which a name has several secrets
/// has several entries, all with its certificate.
struct KnownServer {
  std::string fingerprint;  ///< Empty if it has only been reached without TLS.
  StringSet places;
  std::vector<KeptName> names;
  StringSet former_fingerprints;
  StringSet former_places;
  /// Where an export says that it is, while another certificate is pinned there.
  StringSet unconfirmed_places;

  [[nodiscard]] const KeptName* find(const text::Name& name) const;
  [[nodiscard]] bool holds(const KeptName& kept) const;

  bool operator==(const KnownServer&) const = default;
};

/// The contents of an identity file, in the format that docs/settings.md describes.
struct IdentityFile {
  std::vector<KnownServer> servers;

  /// Throws files::FileError.
  static IdentityFile read(const std::filesystem::path& file);
  [[nodiscard]] std::string text() const;

  bool operator==(const IdentityFile&) const = default;
};

}  // namespace tenwide::client
