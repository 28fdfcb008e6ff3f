#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/files/files.hpp"

namespace tenwide::files {

inline constexpr std::size_t kMaxTomlBytes = std::size_t{256} << 10;

/// Reads a TOML file strictly. Keys are dotted paths in lower case, and match in any letter case. A getter
/// gives nothing for an absent key. Every mistake is a FileError that names the file, the line and the key.
class TomlReader {
 public:
  explicit TomlReader(const std::filesystem::path& path);
  /// For contents that `read_text` has given. The path is only for messages.
  TomlReader(const std::filesystem::path& path, std::string_view contents);
  TomlReader(const TomlReader&) = delete;
  TomlReader& operator=(const TomlReader&) = delete;
  ~TomlReader();

  /// The file has no keys at all.
  [[nodiscard]] bool empty() const;

  std::optional<bool> boolean(std::string_view key);
  std::optional<std::int64_t> integer(std::string_view key, std::int64_t least, std::int64_t most);
  /// Without spaces at either end.
  std::optional<std::string> string(std::string_view key);
  /// A lone string counts as a list of one.
  std::optional<std::vector<std::string>> strings(std::string_view key);

  /// For a value that the caller finds wrong. `cause` follows the key, as in "must be a port".
  [[noreturn]] void reject(std::string_view key, std::string_view cause) const;
  /// Call it last: throws for the first key that no getter asked for.
  void reject_unknown_keys() const;

 private:
  struct Document;
  std::unique_ptr<Document> document_;
};

/// `text` as a TOML string, with its quotes.
std::string toml_string(std::string_view text);

}  // namespace tenwide::files
