#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace tenwide::locale {

/// Reads a catalogue that `msgfmt --endianness=little` has compiled, where it lies in memory. It stands in
/// for libintl, which reads only files and does not exist for WebAssembly.
class Translations {
 public:
  /// Has no translations, as for English.
  Translations() = default;
  /// `compiled` must outlive this. Anything that is not a catalogue has no translations.
  explicit Translations(std::string_view compiled);

  /// `key` is a msgid, or a msgctxt, '\x04' and a msgid. `form` chooses among plural forms.
  [[nodiscard]] std::optional<std::string_view> find(std::string_view key, std::size_t form = 0) const;

  /// The entries are sorted by key. The header is one of them, and has an empty key.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::string_view key(std::size_t entry) const;

 private:
  [[nodiscard]] std::size_t number_at(std::size_t offset) const;
  [[nodiscard]] std::string_view text_in(std::size_t table, std::size_t entry) const;

  std::string_view compiled_;
  std::size_t size_ = 0;
};

}  // namespace tenwide::locale
