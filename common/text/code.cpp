#include "common/text/code.hpp"

#include <algorithm>

#include "common/text/unicode.hpp"

namespace tenwide::text {
namespace {

/// Crockford's base 32, in which no two characters look alike.
constexpr std::string_view kCodeAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr std::size_t kCodeGroup = 5;

Code grouped_code(std::string_view symbols) {
  Code code;
  for (std::size_t at = 0; at < symbols.size(); at += kCodeGroup) {
    if (at > 0) code.text += '-';
    code.text += symbols.substr(at, kCodeGroup);
  }
  return code;
}

/// Chinese input methods type full-width forms, and word processors change dashes.
char32_t plain_capital(char32_t character) {
  if (character >= U'！' && character <= U'～') character -= U'！' - U'!';
  if (character >= U'a' && character <= U'z') character -= U'a' - U'A';
  if ((character >= U'\u2010' && character <= U'\u2015') || character == U'\u2212') return U'-';
  if (character == U'O') return U'0';
  if (character == U'I' || character == U'L') return U'1';
  return character == U'U' ? U'V' : character;
}

std::optional<Code> parse_bare_code(std::string_view typed) {
  std::string symbols;
  for (const char32_t character : decode(typed).value_or(U"")) {
    const char32_t plain = plain_capital(character);
    if (plain == U'-' || is_space(plain) || is_invisible(plain)) continue;
    if (plain > U'Z' || kCodeAlphabet.find(static_cast<char>(plain)) == std::string_view::npos)
      return std::nullopt;
    symbols += static_cast<char>(plain);
  }
  if (symbols.size() != kOneTimeCodeLength && symbols.size() != kRecoveryCodeLength) return std::nullopt;
  return grouped_code(symbols);
}

}  // namespace

bool Code::one_time() const {
  return text.size() < kRecoveryCodeLength;
}

std::optional<Code> parse_code(std::string_view typed) {
  constexpr std::string_view kInLink = "#code=";
  const std::size_t in_link = std::min(typed.find(kInLink), typed.find("&code=", typed.find('#')));
  if (in_link == std::string_view::npos) return parse_bare_code(typed);
  typed.remove_prefix(in_link + kInLink.size());
  const auto code = parse_bare_code(typed.substr(0, typed.find('&')));
  if (!code || !code->one_time()) return std::nullopt;
  return Code(*code);
}

Code code_from_random(std::string_view bytes) {
  std::string symbols;
  for (const char byte : bytes)
    symbols += kCodeAlphabet[static_cast<unsigned char>(byte) % kCodeAlphabet.size()];
  return grouped_code(symbols);
}

}  // namespace tenwide::text
