#include "common/locale/catalogue.hpp"

#include <algorithm>

namespace tenwide::locale {
namespace {

// The format is in the gettext manual, under "The Format of GNU MO Files".
constexpr std::size_t kMagic = 0x950412DE;
constexpr std::size_t kCountAt = 8;
constexpr std::size_t kKeysAt = 12;
constexpr std::size_t kTranslationsAt = 16;
constexpr std::size_t kNumberSize = 4;

/// Plural forms are separated by zero bytes.
std::optional<std::string_view> nth_form(std::string_view forms, std::size_t form) {
  for (; form > 0; --form) {
    const std::size_t end = forms.find('\0');
    if (end == std::string_view::npos) return std::nullopt;
    forms.remove_prefix(end + 1);
  }
  return forms.substr(0, forms.find('\0'));
}

}  // namespace

Translations::Translations(std::string_view compiled) : compiled_(compiled) {
  if (number_at(0) == kMagic) size_ = number_at(kCountAt);
}

std::optional<std::string_view> Translations::find(std::string_view key, std::size_t form) const {
  if (key.empty()) return std::nullopt;
  for (std::size_t low = 0, high = size_; low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    const int order = this->key(middle).compare(key);
    if (order == 0) return nth_form(text_in(number_at(kTranslationsAt), middle), form);
    if (order < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return std::nullopt;
}

std::string_view Translations::key(std::size_t entry) const {
  const std::string_view forms = text_in(number_at(kKeysAt), entry);
  return forms.substr(0, forms.find('\0'));
}

std::size_t Translations::number_at(std::size_t offset) const {
  const std::string_view bytes = compiled_.substr(std::min(offset, compiled_.size()), kNumberSize);
  std::size_t number = 0;
  for (std::size_t at = bytes.size(); at > 0; --at)
    number = number << 8U | static_cast<unsigned char>(bytes[at - 1]);
  return number;
}

std::string_view Translations::text_in(std::size_t table, std::size_t entry) const {
  const std::size_t length_at = table + entry * 2 * kNumberSize;
  const std::size_t start = number_at(length_at + kNumberSize);
  return compiled_.substr(std::min(start, compiled_.size()), number_at(length_at));
}

}  // namespace tenwide::locale
