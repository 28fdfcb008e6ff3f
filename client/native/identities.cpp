#include "client/native/identities.hpp"

#include <fmt/format.h>
#include <openssl/rand.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <mutex>
#include <stdexcept>

#include "client/native/identity_book.hpp"
#include "client/native/known_servers.hpp"
#include "common/files/file_lock.hpp"
#include "common/files/files.hpp"
#include "common/text/format.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::client {
namespace {

namespace fs = std::filesystem;

constexpr int kSecretBytes = 32;
constexpr std::string_view kThisMachine = "localhost";

/// A book whose file could not be written, and why.
struct UnsavedBook {
  IdentityBook book;
  std::string cause;
};

// Not local to a function, so that they outlast the threads that are waited for as the program exits.
std::mutex books_mutex;
std::map<fs::path, UnsavedBook> unsaved_books;

IdentityBook load_book(const fs::path& file) {
  if (const auto unsaved = unsaved_books.find(file); unsaved != unsaved_books.end())
    return unsaved->second.book;
  std::error_code error;
  if (!fs::is_regular_file(file, error)) return {};
  // A copy made by hand may have been left open to others.
  const fs::perms others = fs::perms::group_all | fs::perms::others_all;
  if ((fs::status(file, error).permissions() & others) != fs::perms::none) {
    fs::permissions(file, others, fs::perm_options::remove, error);
  }
  return IdentityBook::read(file);
}

IdentityBook view_book(const fs::path& file) {
  const std::scoped_lock guard(books_mutex);
  return load_book(file);
}

/// Returns why the changed book could not be written, or "".
std::string edit_book(const fs::path& file, const std::function<void(IdentityBook&)>& edit) {
  const std::scoped_lock guard(books_mutex);
  const files::FileLock lock(file);
  const IdentityBook before = load_book(file);
  IdentityBook book = before;
  edit(book);
  if (book != before) join_entries(book);
  if (const auto unsaved = unsaved_books.find(file); unsaved != unsaved_books.end()) {
    unsaved->second.book = book;
    return unsaved->second.cause;
  }
  try {
    if (book != before) files::replace_atomically(file, book.text(), files::Readers::OwnerOnly);
    return "";
  } catch (const files::FileError& error) {
    unsaved_books[file] = {book, error.what()};
    return error.what();
  }
}

std::string fresh_secret() {
  std::string secret(kSecretBytes, '\0');
  if (RAND_bytes(reinterpret_cast<unsigned char*>(secret.data()), kSecretBytes) != 1) {
    throw std::runtime_error("the system has no random numbers to make a secret from");
  }
  return secret;
}

StringSet secrets_for(IdentityBook& book, const std::string& place, const text::Name& name) {
  StringSet secrets;
  for (const KnownServer* const entry : entries_for(book, place)) {
    if (const KeptName* const kept = entry->find(name)) secrets.add(kept->secret);
  }
  return secrets;
}

/// One for each name of each server among `entries`, with all that `book` says of that server's places.
std::vector<IdentitySummary> summaries_of(const IdentityBook& book, const std::vector<KnownServer>& entries,
                                          bool every_name) {
  std::vector<IdentitySummary> summaries;
  std::vector<std::pair<const KnownServer*, std::string>> listed;
  for (const KnownServer& entry : entries) {
    StringSet places;
    StringSet former;
    for (const KnownServer& other : book.servers) {
      if (!same_server(entry, other)) continue;
      places.add_all(other.places);
      former.add_all(other.former_places);
      former.add_all(other.unconfirmed_places);
    }
    for (const std::string& place : places) former.erase(place);
    for (const KeptName& kept : entry.names) {
      const auto repeats = [&](const auto& row) {
        return (!every_name || row.second == kept.name.key) && same_server(*row.first, entry);
      };
      if (std::ranges::any_of(listed, repeats)) continue;
      listed.emplace_back(&entry, kept.name.key);
      summaries.push_back({kept.name.shown,
                           {places.begin(), places.end()},
                           entry.fingerprint,
                           {former.begin(), former.end()}});
    }
  }
  return summaries;
}

fs::path unused_backup_of(const fs::path& file) {
  for (int number = 1;; ++number) {
    fs::path backup = fmt::format("{}.before-import-{}", file.string(), number);
    if (std::error_code error; !fs::exists(backup, error)) return backup;
  }
}

}  // namespace

fs::path default_identities_file() {
  return files::config_folder() / "identities";
}

std::string place_of(const wire::Address& address) {
  const bool loopback = address.host == "127.0.0.1" || address.host == "::1";
  return wire::Address{loopback ? std::string(kThisMachine) : address.host, address.port}.to_string();
}

std::string plain_place_of(const wire::Address& address) {
  const std::string place = place_of(address);
  return on_this_machine(place) ? place : "plain " + place;
}

bool on_this_machine(std::string_view place) {
  return place == kEmbeddedPlace || place.starts_with(fmt::format("{}:", kThisMachine));
}

bool in_the_clear(std::string_view place) {
  return place.starts_with("plain ");
}

std::optional<std::string> parse_fingerprint(std::string_view typed) {
  constexpr std::size_t kDigestBytes = 32;
  std::string digits = text::trimmed(typed);
  std::erase(digits, ':');
  const auto digest = text::from_hex(digits);
  if (!digest || digest->size() != kDigestBytes) return std::nullopt;
  return text::to_hex(*digest);
}

bool Identities::expects(const Encounter& server) const {
  const IdentityBook book = view_book(file_);
  return pin_at(book, server.place) == server.fingerprint &&
         std::ranges::none_of(book.servers, [&](const KnownServer& entry) {
           return entry.unconfirmed_places.contains(server.place);
         });
}

Recognition Identities::recognise(const Encounter& server, const std::optional<text::Name>& name) {
  Recognition recognition;
  recognition.warning = edit_book(file_, [&](IdentityBook& book) {
    const std::string pin = pin_at(book, server.place);
    const bool tls = !server.fingerprint.empty();
    recognition.first_certificate = tls && pin.empty();
    recognition.certificate_changed = tls && !pin.empty() && pin != server.fingerprint && !server.vouched;
    if (recognition.certificate_changed || (!tls && !name)) return;
    if (tls && server.vouched) change_certificate(book, server);
    note_server(book, server);
    if (!name) return;
    if (secrets_for(book, server.place, *name).empty())
      entries_for(book, server.place).front()->names.push_back({*name, fresh_secret()});
    const StringSet secrets = secrets_for(book, server.place, *name);
    recognition.secret = *secrets.begin();
    recognition.other_secrets.assign(std::next(secrets.begin()), secrets.end());
  });
  return recognition;
}

void Identities::prefer(const Encounter& server, const text::Name& name, const std::string& secret) {
  edit_book(file_, [&](IdentityBook& book) { prefer_secret(book, server.place, {name, secret}); });
}

Revised Identities::accept_certificate(const wire::Address& address, std::string_view fingerprint) {
  Revised revised;
  revised.warning = edit_book(file_, [&](IdentityBook& book) {
    revised.known = !entries_for(book, place_of(address)).empty();
    change_certificate(book, {place_of(address), std::string(fingerprint)});
  });
  return revised;
}

Revised Identities::forget_address(const wire::Address& address) {
  Revised revised;
  revised.warning = edit_book(file_, [&](IdentityBook& book) {
    for (const std::string& place : {place_of(address), plain_place_of(address)})
      revised.known |= leave_place(book, place);
  });
  return revised;
}

Revised Identities::same_server_as(const Encounter& server, const IdentitySummary& old) {
  if (in_the_clear(server.place) && !old.fingerprint.empty()) {
    throw std::runtime_error("that server's secrets were kept under TLS, and are never sent without it");
  }
  KnownServer source{old.fingerprint};
  for (const std::string& place : old.places) source.places.add(place);
  for (const std::string& place : old.former_places) source.former_places.add(place);
  Revised revised;
  revised.warning = edit_book(file_, [&](IdentityBook& book) {
    revised.known = !entries_for(book, server.place).empty();
    inherit_secrets(book, server, source);
  });
  return revised;
}

std::vector<IdentitySummary> Identities::list() const {
  const IdentityBook book = view_book(file_);
  return summaries_of(book, book.servers, true);
}

std::vector<IdentitySummary> Identities::other_servers(const std::string& place,
                                                       const std::optional<text::Name>& name) const {
  IdentityBook book = view_book(file_);
  std::vector<KnownServer> others = book.servers;
  for (KnownServer& entry : others) {
    std::erase_if(entry.names, [&](const KeptName& kept) {
      return (name && kept.name.key != name->key) ||
             secrets_for(book, place, kept.name).contains(kept.secret);
    });
  }
  return summaries_of(book, others, false);
}

std::optional<std::string> Identities::export_text(const std::optional<text::Name>& name,
                                                   const std::optional<wire::Address>& address) const {
  IdentityBook book = view_book(file_);
  std::vector<KnownServer*> there;
  if (address) {
    there = entries_for(book, place_of(*address));
    std::ranges::copy(entries_for(book, plain_place_of(*address)), std::back_inserter(there));
  }
  for (KnownServer& server : book.servers) {
    const bool wanted = !address || std::ranges::count(there, &server) > 0;
    std::erase_if(server.names,
                  [&](const KeptName& kept) { return !wanted || (name && kept.name.key != name->key); });
  }
  // An entry that is left with no names may be the one that has the server's address.
  join_entries(book);
  std::erase_if(book.servers, [](const KnownServer& server) { return server.names.empty(); });
  if (book.servers.empty()) return std::nullopt;
  return book.text();
}

Imported Identities::import_from(const fs::path& exported) {
  const IdentityBook incoming = IdentityBook::read(exported);
  if (std::ranges::all_of(incoming.servers, [](const KnownServer& server) { return server.names.empty(); })) {
    throw files::FileError(fmt::format("{} has no names in it", text::printable(exported.string(), 400)));
  }
  Imported tally;
  const std::string unsaved = edit_book(file_, [&](IdentityBook& book) {
    const std::string before = book.text();
    tally = import_book(book, incoming);
    if (tally.replaced == 0) return;
    tally.backup = unused_backup_of(file_);
    files::replace_atomically(tally.backup, before, files::Readers::OwnerOnly);
  });
  if (!unsaved.empty()) throw files::FileError(unsaved);
  return tally;
}

}  // namespace tenwide::client
