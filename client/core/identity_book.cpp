#include "client/core/identity_book.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "client/core/identities.hpp"
#include "common/files/files.hpp"
#include "common/rules/words.hpp"
#include "common/text/format.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::client {
namespace {

constexpr std::string_view kBookHeading = "tenwide-identities";
constexpr std::string_view kBookVersion = "1";
constexpr std::size_t kLargestBook = std::size_t{16} << 20;

/// A line's first word, and the rest.
std::pair<std::string, std::string> first_word_of(std::string line) {
  std::ranges::replace(line, '\t', ' ');
  line = text::trimmed(line);
  const std::size_t end = std::min(line.find(' '), line.size());
  return {line.substr(0, end), text::trimmed(line.substr(end))};
}

/// Each of these returns what is wrong with the line, or "".
std::string read_kept_name(const std::string& value, KnownServer& server) {
  const auto [hex, typed] = first_word_of(value);
  const auto secret = text::from_hex(hex);
  if (!secret || secret->size() < 16 || secret->size() > 64)
    return "a secret is 32 to 128 hexadecimal digits";
  const auto name = text::parse_name(typed);
  if (!name) return std::string(text::kNameRule);
  if (server.find(*name) != nullptr) return "this server has that name already";
  server.names.push_back({*name, *secret});
  return "";
}

std::string read_server_line(const std::string& word, const std::string& value, KnownServer& server) {
  if (rules::spells(word, "name")) return read_kept_name(value, server);
  if (rules::spells(word, "certificate")) {
    server.fingerprint = parse_fingerprint(value).value_or("");
    return server.fingerprint.empty() ? "a certificate is 64 hexadecimal digits" : "";
  }
  if (rules::spells(word, kEmbeddedPlace)) {
    server.places.emplace_back(kEmbeddedPlace);
    return "";
  }
  const bool plain = rules::spells(word, "plain");
  if (!plain && !rules::spells(word, "address"))
    return "a line starts with server, certificate, address, plain, embedded or name";
  const auto address = wire::parse_address(value);
  if (!address) return std::string(wire::kAddressRule);
  server.places.push_back(plain ? plain_place_of(*address) : place_of(*address));
  return "";
}

std::string read_heading(const std::string& word, const std::string& value) {
  if (!rules::spells(word, kBookHeading) || value.empty()) return "this is not a Tenwide identity file";
  return value == kBookVersion ? "" : "a newer Tenwide wrote this file";
}

}  // namespace

bool KnownServer::is_at(std::string_view place) const {
  return std::ranges::count(places, place) > 0;
}

KeptName* KnownServer::find(const text::Name& name) {
  const auto found =
      std::ranges::find_if(names, [&](const KeptName& kept) { return kept.name.key == name.key; });
  return found == names.end() ? nullptr : &*found;
}

IdentityBook IdentityBook::read(const std::filesystem::path& file) {
  IdentityBook book;
  std::istringstream lines(files::read_text(file, kLargestBook));
  bool headed = false;
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const auto [word, value] = first_word_of(line);
    if (word.empty() || word.starts_with('#')) continue;
    std::string fault;
    if (!std::exchange(headed, true) || rules::spells(word, kBookHeading)) {
      fault = read_heading(word, value);
    } else if (rules::spells(word, "server")) {
      book.servers.emplace_back();
    } else {
      fault = book.servers.empty() ? "a 'server' line must come first"
                                   : read_server_line(word, value, book.servers.back());
    }
    if (!fault.empty()) {
      throw files::FileError(
          fmt::format("{}, line {}: {}", text::printable(file.string(), 400), number, fault));
    }
  }
  return book;
}

std::string IdentityBook::text() const {
  std::string out = fmt::format("# Keep this private: whoever has a secret can play under its name.\n{} {}\n",
                                kBookHeading, kBookVersion);
  for (const KnownServer& server : servers) {
    out += "\nserver\n";
    if (!server.fingerprint.empty()) out += fmt::format("certificate {}\n", server.fingerprint);
    for (const std::string& place : server.places) {
      const bool labelled = place == kEmbeddedPlace || place.starts_with("plain ");
      out += fmt::format("{}{}\n", labelled ? "" : "address ", place);
    }
    for (const KeptName& kept : server.names) {
      out += fmt::format("name {} {}\n", text::to_hex(kept.secret), kept.name.shown);
    }
  }
  return out;
}

KnownServer* IdentityBook::at_place(std::string_view place) {
  const auto found =
      std::ranges::find_if(servers, [&](const KnownServer& server) { return server.is_at(place); });
  return found == servers.end() ? nullptr : &*found;
}

KnownServer* IdentityBook::with_certificate(std::string_view fingerprint) {
  const auto found = std::ranges::find(servers, fingerprint, &KnownServer::fingerprint);
  return fingerprint.empty() || found == servers.end() ? nullptr : &*found;
}

}  // namespace tenwide::client
