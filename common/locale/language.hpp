#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tenwide::locale {

enum class Language { English, TraditionalChinese, SimplifiedChinese };

inline constexpr std::array kLanguages{Language::English, Language::TraditionalChinese,
                                       Language::SimplifiedChinese};

/// `en`, `zh-Hant` or `zh-Hans`.
std::string_view tag_of(Language language);
/// Takes a tag or a locale's name, such as `zh_TW.UTF-8`, in either letter case.
std::optional<Language> language_from_tag(std::string_view tag);
/// By LANGUAGE, LC_ALL, LC_MESSAGES and LANG, whether or not the locale is installed. English by default.
Language system_language();

/// Its message names the line and the cause.
class CatalogueError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The translations of a .po file. An empty or fuzzy one counts as missing. Of plural forms, the first is
/// used.
class Catalogue {
 public:
  /// From msgid, or from msgctxt + '\x04' + msgid, to msgstr.
  using Entries = std::map<std::string, std::string, std::less<>>;

  /// Has no translations, as for English.
  Catalogue() = default;
  /// Throws CatalogueError.
  explicit Catalogue(std::string_view po);

  /// `english` itself, if it has no translation.
  [[nodiscard]] std::string_view translate(std::string_view english) const;
  [[nodiscard]] std::string_view translate(std::string_view context, std::string_view english) const;
  [[nodiscard]] const Entries& entries() const { return entries_; }

 private:
  Entries entries_;
};

}  // namespace tenwide::locale
