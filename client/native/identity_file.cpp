#include "client/native/identity_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "client/native/identities.hpp"
#include "client/native/web_places.hpp"
#include "common/base/ascii.hpp"
#include "common/files/files.hpp"
#include "common/text/format.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::client {
namespace {

constexpr std::string_view kIdentityFileHeading = "tenwide-identities";
constexpr std::string_view kIdentityFileVersion = "1";
constexpr std::string_view kFormerRemark = "#former";
constexpr std::string_view kUnconfirmedRemark = "#unconfirmed";
constexpr std::size_t kLargestIdentityFile = std::size_t{16} << 20;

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
  if (equal_ignoring_case(word, "name")) return read_kept_name(value, server);
  if (equal_ignoring_case(word, "certificate")) {
    server.fingerprint = parse_fingerprint(value).value_or("");
    return server.fingerprint.empty() ? "a certificate is 64 hexadecimal digits" : "";
  }
  if (equal_ignoring_case(word, kEmbeddedPlace)) {
    server.places.add(std::string(kEmbeddedPlace));
    return "";
  }
  const bool plain = equal_ignoring_case(word, "plain");
  if (!plain && !equal_ignoring_case(word, "address"))
    return "a line starts with server, certificate, address, plain, embedded or name";
  const auto address = wire::parse_stored_address(value);
  if (!address) return std::string(wire::kAddressRule);
  server.places.add(plain ? plain_place_of(*address) : place_of(*address));
  return "";
}

/// These lines look like comments, so that every reader of this version can open the file. One that makes no
/// sense is a comment.
void read_remark(const std::string& word, const std::string& value, KnownServer& server) {
  const auto [kind, rest] = first_word_of(value);
  KnownServer said;
  if (!read_server_line(kind, rest, said).empty()) return;
  if (equal_ignoring_case(word, kUnconfirmedRemark)) server.unconfirmed_places.add_all(said.places);
  if (!equal_ignoring_case(word, kFormerRemark)) return;
  server.former_places.add_all(said.places);
  if (!said.fingerprint.empty()) server.former_fingerprints.add(said.fingerprint);
}

std::string place_line(const std::string& place) {
  if (const auto linked = web_address_at(place)) return "address " + linked->to_stored();
  return place == kEmbeddedPlace || in_the_clear(place) ? place : "address " + place;
}

std::string read_heading(const std::string& word, const std::string& value) {
  if (!equal_ignoring_case(word, kIdentityFileHeading) || value.empty())
    return "this is not a Tenwide identity file";
  return value == kIdentityFileVersion ? "" : "a newer Tenwide wrote this file";
}

}  // namespace

bool KnownServer::holds(const KeptName& kept) const {
  const KeptName* const own = find(kept.name);
  return own != nullptr && own->secret == kept.secret;
}

const KeptName* KnownServer::find(const text::Name& name) const {
  const auto found =
      std::ranges::find_if(names, [&](const KeptName& kept) { return kept.name.key == name.key; });
  return found == names.end() ? nullptr : &*found;
}

IdentityFile IdentityFile::read(const std::filesystem::path& file) {
  IdentityFile contents;
  std::istringstream lines(files::read_text(file, kLargestIdentityFile));
  bool headed = false;
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const auto [word, value] = first_word_of(line);
    if (word.starts_with('#') && !contents.servers.empty()) read_remark(word, value, contents.servers.back());
    if (word.empty() || word.starts_with('#')) continue;
    std::string fault;
    if (!std::exchange(headed, true) || equal_ignoring_case(word, kIdentityFileHeading)) {
      fault = read_heading(word, value);
    } else if (equal_ignoring_case(word, "server")) {
      contents.servers.emplace_back();
    } else {
      fault = contents.servers.empty() ? "a 'server' line must come first"
                                       : read_server_line(word, value, contents.servers.back());
    }
    if (!fault.empty()) {
      throw files::FileError(
          fmt::format("{}, line {}: {}", text::printable(file.string(), 400), number, fault));
    }
  }
  return contents;
}

std::string IdentityFile::text() const {
  std::string out = fmt::format("# Keep this private: whoever has a secret can play under its name.\n{} {}\n",
                                kIdentityFileHeading, kIdentityFileVersion);
  for (const KnownServer& server : servers) {
    out += "\nserver\n";
    if (!server.fingerprint.empty()) out += fmt::format("certificate {}\n", server.fingerprint);
    for (const std::string& place : server.places) out += place_line(place) + "\n";
    for (const std::string& place : server.unconfirmed_places)
      out += fmt::format("{} {}\n", kUnconfirmedRemark, place_line(place));
    for (const std::string& place : server.former_places)
      out += fmt::format("{} {}\n", kFormerRemark, place_line(place));
    for (const std::string& former : server.former_fingerprints)
      out += fmt::format("{} certificate {}\n", kFormerRemark, former);
    for (const KeptName& kept : server.names) {
      out += fmt::format("name {} {}\n", text::to_hex(kept.secret), kept.name.shown);
    }
  }
  return out;
}

}  // namespace tenwide::client
