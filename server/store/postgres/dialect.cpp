#include "server/store/postgres/dialect.hpp"

#include <endian.h>
#include <libpq-fe.h>

#include <array>
#include <bit>
#include <cctype>
#include <charconv>

#include "common/text/unicode.hpp"

namespace tenwide::store {
namespace {

/// PostgreSQL's own numbers for them, which never change.
enum PostgresType : std::uint16_t {
  kBool = 16,
  kBytea = 17,
  kInt8 = 20,
  kInt2 = 21,
  kInt4 = 23,
  kText = 25,
  kFloat8 = 701,
  kNumeric = 1700,
};

std::string big_endian(std::uint64_t number) {
  const auto bytes = std::bit_cast<std::array<char, sizeof number>>(htobe64(number));
  return {bytes.begin(), bytes.end()};
}

struct ParameterEncoder {
  std::string operator()(bool flag) const { return {flag ? '\1' : '\0'}; }
  std::string operator()(std::int64_t number) const { return big_endian(static_cast<std::uint64_t>(number)); }
  std::string operator()(double number) const { return big_endian(std::bit_cast<std::uint64_t>(number)); }
  std::string operator()(std::string_view text) const { return storable_text(text); }
  std::string operator()(Blob blob) const { return std::string(blob.bytes); }
};

template <typename Number>
Number number_in(std::string_view text) {
  Number number{};
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

}  // namespace

std::string in_postgres_dialect(std::string_view sql) {
  constexpr std::string_view kHint = "INDEXED BY ";
  std::string translated;
  for (int parameters = 0; !sql.empty();) {
    if (sql.starts_with(kHint)) sql.remove_prefix(sql.find(' ', kHint.size()));
    const char letter = sql.front();
    sql.remove_prefix(1);
    translated += letter == '?' ? '$' : letter;
    const bool numbered = !sql.empty() && std::isdigit(static_cast<unsigned char>(sql.front())) != 0;
    if (letter == '?' && !numbered) translated += std::to_string(++parameters);
  }
  return translated;
}

unsigned type_of(const Parameter& parameter) {
  constexpr std::array kTypes{kBool, kInt8, kFloat8, kText, kBytea};
  return kTypes.at(parameter.value.index());
}

std::string encoded(const Parameter& parameter) {
  return std::visit(ParameterEncoder(), parameter.value);
}

SqlValue decoded(unsigned type, std::string_view text) {
  switch (type) {
    case kBool: return std::int64_t{text == "t" ? 1 : 0};
    case kInt2:
    case kInt4:
    case kInt8:
    case kNumeric: return number_in<std::int64_t>(text);
    case kFloat8: return number_in<double>(text);
    case kBytea: {
      std::size_t size = 0;
      const std::unique_ptr<unsigned char, void (*)(void*)> bytes(
          PQunescapeBytea(reinterpret_cast<const unsigned char*>(std::string(text).c_str()), &size),
          PQfreemem);
      if (!bytes) throw std::bad_alloc();
      return std::string(reinterpret_cast<const char*>(bytes.get()), size);
    }
    default: return std::string(text);
  }
}

std::string storable_text(std::string_view text) {
  return text.find('\0') == std::string_view::npos && text::decode(text) ? std::string(text)
                                                                         : text::printable(text);
}

std::string text_array(std::span<const std::string> texts) {
  std::string array = "{";
  for (const std::string& text : texts) {
    array += array.size() > 1 ? ",\"" : "\"";
    for (const char byte : storable_text(text)) {
      if (byte == '"' || byte == '\\') array += '\\';
      array += byte;
    }
    array += '"';
  }
  return array + "}";
}

}  // namespace tenwide::store
