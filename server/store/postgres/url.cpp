#include <fmt/format.h>
#include <libpq-fe.h>

#include <cctype>
#include <map>
#include <memory>
#include <stdexcept>
#include <utility>

#include "server/store/location.hpp"

namespace tenwide::store {
namespace {

std::string percent_encoded(std::string_view part) {
  std::string encoded;
  for (const char byte : part) {
    const auto code = static_cast<unsigned char>(byte);
    const bool plain =
        std::isalnum(code) != 0 || std::string_view("-._~/,").find(byte) != std::string_view::npos;
    encoded += plain ? std::string(1, byte) : fmt::format("%{:02X}", code);
  }
  return encoded;
}

/// But for its passwords.
std::map<std::string, std::string> options_in(std::string_view url) {
  const bool has_scheme = url.starts_with("postgresql://") || url.starts_with("postgres://");
  // libpq's own complaint would quote the URL.
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> parsed(
      has_scheme ? PQconninfoParse(std::string(url).c_str(), nullptr) : nullptr, PQconninfoFree);
  if (!parsed)
    throw std::invalid_argument(
        "must be such as postgresql://USER@HOST:PORT/NAME, with only options that libpq knows");
  std::map<std::string, std::string> options;
  for (const PQconninfoOption* option = parsed.get(); option->keyword != nullptr; ++option) {
    if (option->val != nullptr && option->dispchar[0] != '*') options[option->keyword] = option->val;
  }
  return options;
}

}  // namespace

std::string without_password(std::string_view url) {
  std::map<std::string, std::string> options = options_in(url);
  // Part of a password with an @ or a / in it would be taken for one of these, and shown.
  const auto has = [&](const char* key, std::string_view any_of) {
    return options.contains(key) && options[key].find_first_of(any_of) != std::string::npos;
  };
  if (has("host", "@") || has("port", "@") || has("dbname", "@"))
    throw std::invalid_argument("must have any @ or / in its password written as %40 or %2F");

  const auto take = [&](const char* key, bool fits, std::string_view before, std::string_view after = "") {
    if (!fits || !options.contains(key)) return std::string();
    return fmt::format("{}{}{}", before, percent_encoded(options.extract(key).mapped()), after);
  };
  const bool one_host = options.contains("host") && !has("host", "/:,") && !has("port", ",");
  std::string shown = "postgresql://" + take("user", !has("user", "/"), "", "@");
  shown += take("host", one_host, "");
  shown += take("port", one_host, ":");
  shown += take("dbname", true, "/");
  for (char mark = '?'; const auto& [key, value] : options)
    shown += fmt::format("{}{}={}", std::exchange(mark, '&'), key, percent_encoded(value));
  return shown;
}

}  // namespace tenwide::store
