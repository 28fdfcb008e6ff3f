#include "client/native/identities.hpp"

#include <fmt/format.h>
#include <openssl/rand.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <mutex>
#include <ranges>
#include <stdexcept>

#include "client/native/identity_file.hpp"
#include "client/native/known_servers.hpp"
#include "client/native/web_places.hpp"
#include "common/files/file_lock.hpp"
#include "common/files/files.hpp"
#include "common/text/format.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::client {
namespace {

namespace fs = std::filesystem;

constexpr int kSecretBytes = 32;
constexpr std::string_view kThisMachine = "localhost";

/// Contents that could not be written to their file, and why.
struct UnsavedIdentityFile {
  IdentityFile contents;
  std::string cause;
};

// Not local to a function, so that they outlast the threads that are waited for as the program exits.
std::mutex identity_files_mutex;
std::map<fs::path, UnsavedIdentityFile> unsaved_identity_files;

IdentityFile load_identity_file(const fs::path& file) {
  if (const auto unsaved = unsaved_identity_files.find(file); unsaved != unsaved_identity_files.end())
    return unsaved->second.contents;
  std::error_code error;
  if (!fs::is_regular_file(file, error)) return {};
  // A copy made by hand may have been left open to others.
  const fs::perms others = fs::perms::group_all | fs::perms::others_all;
  if ((fs::status(file, error).permissions() & others) != fs::perms::none) {
    fs::permissions(file, others, fs::perm_options::remove, error);
  }
  return IdentityFile::read(file);
}

IdentityFile lock_and_load(const fs::path& file) {
  const std::scoped_lock guard(identity_files_mutex);
  return load_identity_file(file);
}

/// Returns why the changed file could not be written, or "".
std::string edit_identity_file(const fs::path& file, const std::function<void(IdentityFile&)>& edit) {
  const std::scoped_lock guard(identity_files_mutex);
  const files::FileLock lock(file);
  const IdentityFile before = load_identity_file(file);
  IdentityFile contents = before;
  edit(contents);
  if (contents != before) join_entries(contents);
  if (const auto unsaved = unsaved_identity_files.find(file); unsaved != unsaved_identity_files.end()) {
    unsaved->second.contents = contents;
    return unsaved->second.cause;
  }
  try {
    if (contents != before) files::replace_atomically(file, contents.text(), files::Readers::OwnerOnly);
    return "";
  } catch (const files::FileError& error) {
    unsaved_identity_files[file] = {contents, error.what()};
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

StringSet secrets_for(IdentityFile& contents, const std::string& place, const text::Name& name) {
  StringSet secrets;
  for (const KnownServer* const entry : entries_for(contents, place)) {
    if (const KeptName* const kept = entry->find(name)) secrets.add(kept->secret);
  }
  return secrets;
}

/// The latest first, since a name that was refused is followed by another.
std::vector<text::Name> names_at(IdentityFile& contents, const std::string& place) {
  std::vector<text::Name> names;
  for (const KnownServer* const entry : entries_for(contents, place)) {
    for (const KeptName& kept : entry->names | std::views::reverse) {
      if (std::ranges::count(names, kept.name.key, &text::Name::key) == 0) names.push_back(kept.name);
    }
  }
  return names;
}

/// The server as it would be found at its twin place, if a certificate is pinned there.
std::optional<ContactedServer> known_twin_of(const IdentityFile& contents, ContactedServer server) {
  const std::optional<std::string> place = twin_place_of(server.place);
  if (server.fingerprint.empty() || !place || pin_at(contents, *place).empty()) return std::nullopt;
  server.place = *place;
  return bound_to_place(std::move(server));
}

/// Whether another certificate is pinned at its place, and the system does not vouch for this one.
bool breaks_pin(const IdentityFile& contents, const ContactedServer& server) {
  const std::string pin = pin_at(contents, server.place);
  return !server.fingerprint.empty() && !pin.empty() && pin != server.fingerprint && !server.system_trusts;
}

/// Gives `server` those secrets of the one at `from` that it lacks, to be tried last.
void copy_secrets(IdentityFile& contents, const std::string& from, const ContactedServer& server) {
  std::vector<KnownServer> copies;
  for (const KnownServer* const entry : entries_for(contents, from)) {
    for (const KeptName& kept : entry->names) {
      if (!secrets_for(contents, server.place, kept.name).contains(kept.secret))
        copies.push_back({server.fingerprint, {server.place}, {kept}});
    }
  }
  contents.servers.insert(contents.servers.end(), copies.begin(), copies.end());
}

/// One for each name of each server among `entries`, with all that `contents` says of that server's places.
std::vector<IdentitySummary> summaries_of(const IdentityFile& contents,
                                          const std::vector<KnownServer>& entries, bool every_name) {
  std::vector<IdentitySummary> summaries;
  std::vector<std::pair<const KnownServer*, std::string>> listed;
  for (const KnownServer& entry : entries) {
    StringSet places;
    StringSet former;
    for (const KnownServer& other : contents.servers) {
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
  return wire::Address{loopback ? std::string(kThisMachine) : address.host, address.port, address.web}
      .to_string();
}

std::string plain_place_of(const wire::Address& address) {
  const std::string place = place_of(address);
  return address.web || on_this_machine(place) ? place : "plain " + place;
}

bool on_this_machine(std::string_view place) {
  return place == kEmbeddedPlace || place.starts_with(fmt::format("{}:", kThisMachine));
}

bool in_the_clear(std::string_view place) {
  return place.starts_with("plain ") || place.starts_with("http://");
}

std::optional<std::string> parse_fingerprint(std::string_view typed) {
  constexpr std::size_t kDigestBytes = 32;
  std::string digits = text::trimmed(typed);
  std::erase(digits, ':');
  const auto digest = text::from_hex(digits);
  if (!digest || digest->size() != kDigestBytes) return std::nullopt;
  return text::to_hex(*digest);
}

std::string IdentitySummary::shown_fingerprint() const {
  return places.empty() ? fingerprint : bound_to_place({places.front(), fingerprint}).fingerprint;
}

bool Identities::expects(const ContactedServer& server) const {
  const IdentityFile contents = lock_and_load(file_);
  return pin_at(contents, server.place) == bound_to_place(server).fingerprint &&
         std::ranges::none_of(contents.servers, [&](const KnownServer& entry) {
           return entry.unconfirmed_places.contains(server.place);
         });
}

Credentials Identities::credentials_for(const ContactedServer& contacted,
                                        const std::optional<text::Name>& name) {
  const ContactedServer server = bound_to_place(contacted);
  Credentials credentials;
  credentials.warning = edit_identity_file(file_, [&](IdentityFile& contents) {
    const bool pinned = !pin_at(contents, server.place).empty();
    const bool tls = !server.fingerprint.empty();
    const std::optional<ContactedServer> twin = known_twin_of(contents, contacted);
    credentials.first_certificate = tls && !pinned && !twin;
    credentials.certificate_changed = breaks_pin(contents, twin && !pinned ? *twin : server);
    if (credentials.certificate_changed) return;
    if (tls && server.system_trusts) change_certificate(contents, server);
    if (tls || name) note_server(contents, server);
    if (twin && !breaks_pin(contents, *twin)) copy_secrets(contents, twin->place, server);
    if (!name) {
      credentials.stored_names = names_at(contents, server.place);
      return;
    }
    if (secrets_for(contents, server.place, *name).empty()) {
      entries_for(contents, server.place).front()->names.push_back({*name, fresh_secret()});
    } else {
      credentials.spare_secret = fresh_secret();
    }
    const StringSet secrets = secrets_for(contents, server.place, *name);
    credentials.secret = *secrets.begin();
    credentials.other_secrets.assign(std::next(secrets.begin()), secrets.end());
  });
  return credentials;
}

void Identities::prefer(const ContactedServer& server, const text::Name& name, const std::string& secret) {
  edit_identity_file(file_,
                     [&](IdentityFile& contents) { prefer_secret(contents, server.place, {name, secret}); });
}

IdentityChange Identities::accept_certificate(const wire::Address& address, std::string_view fingerprint) {
  if (in_the_clear(place_of(address)))
    throw std::runtime_error(address.to_string() + " is reached without TLS, so it has no certificate");
  IdentityChange change;
  change.warning = edit_identity_file(file_, [&](IdentityFile& contents) {
    const ContactedServer server{place_of(address), std::string(fingerprint)};
    const std::optional<ContactedServer> twin = known_twin_of(contents, server);
    change.known = twin || !entries_for(contents, server.place).empty();
    change_certificate(contents, bound_to_place(server));
    if (twin) change_certificate(contents, *twin);
  });
  return change;
}

IdentityChange Identities::forget_address(const wire::Address& address) {
  IdentityChange change;
  change.warning = edit_identity_file(file_, [&](IdentityFile& contents) {
    for (const std::string& place : {place_of(address), plain_place_of(address)})
      change.known |= leave_place(contents, place);
    if (const auto twin = twin_place_of(place_of(address))) change.known |= leave_place(contents, *twin);
  });
  return change;
}

IdentityChange Identities::same_server_as(const ContactedServer& server, const IdentitySummary& old) {
  if (in_the_clear(server.place) && !old.fingerprint.empty()) {
    throw std::runtime_error("that server's secrets were kept under TLS, and are never sent without it");
  }
  KnownServer source{old.fingerprint};
  for (const std::string& place : old.places) source.places.add(place);
  for (const std::string& place : old.former_places) source.former_places.add(place);
  IdentityChange change;
  change.warning = edit_identity_file(file_, [&](IdentityFile& contents) {
    change.known = !entries_for(contents, server.place).empty();
    inherit_secrets(contents, bound_to_place(server), source);
  });
  return change;
}

std::vector<IdentitySummary> Identities::list() const {
  const IdentityFile contents = lock_and_load(file_);
  return summaries_of(contents, contents.servers, true);
}

std::vector<IdentitySummary> Identities::other_servers(const std::string& place,
                                                       const std::optional<text::Name>& name) const {
  IdentityFile contents = lock_and_load(file_);
  std::vector<KnownServer> others = contents.servers;
  for (KnownServer& entry : others) {
    std::erase_if(entry.names, [&](const KeptName& kept) {
      return (name && kept.name.key != name->key) ||
             secrets_for(contents, place, kept.name).contains(kept.secret);
    });
  }
  return summaries_of(contents, others, false);
}

std::optional<std::string> Identities::export_text(const std::optional<text::Name>& name,
                                                   const std::optional<wire::Address>& address) const {
  IdentityFile contents = lock_and_load(file_);
  std::vector<KnownServer*> there;
  if (address) {
    there = entries_for(contents, place_of(*address));
    std::ranges::copy(entries_for(contents, plain_place_of(*address)), std::back_inserter(there));
    if (const auto twin = twin_place_of(place_of(*address)))
      std::ranges::copy(entries_for(contents, *twin), std::back_inserter(there));
  }
  for (KnownServer& server : contents.servers) {
    const bool wanted = !address || std::ranges::count(there, &server) > 0;
    std::erase_if(server.names,
                  [&](const KeptName& kept) { return !wanted || (name && kept.name.key != name->key); });
  }
  // An entry that is left with no names may be the one that has the server's address.
  join_entries(contents);
  std::erase_if(contents.servers, [](const KnownServer& server) { return server.names.empty(); });
  if (contents.servers.empty()) return std::nullopt;
  return contents.text();
}

Imported Identities::import_from(const fs::path& exported) {
  const IdentityFile incoming = IdentityFile::read(exported);
  if (std::ranges::all_of(incoming.servers, [](const KnownServer& server) { return server.names.empty(); })) {
    throw files::FileError(fmt::format("{} has no names in it", text::printable(exported.string(), 400)));
  }
  Imported tally;
  const std::string unsaved = edit_identity_file(file_, [&](IdentityFile& contents) {
    const std::string before = contents.text();
    tally = import_identities(contents, incoming);
    if (tally.replaced == 0) return;
    tally.backup = unused_backup_of(file_);
    files::replace_atomically(tally.backup, before, files::Readers::OwnerOnly);
  });
  if (!unsaved.empty()) throw files::FileError(unsaved);
  return tally;
}

}  // namespace tenwide::client
