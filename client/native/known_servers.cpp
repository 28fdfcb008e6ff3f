#include "client/native/known_servers.hpp"

#include <algorithm>
#include <utility>

namespace tenwide::client {
namespace {

void move_place_to_former(KnownServer& entry, const std::string& place) {
  if (entry.places.erase(place) + entry.unconfirmed_places.erase(place) > 0) entry.former_places.add(place);
}

KnownServer renewed(KnownServer entry, const std::string& fingerprint) {
  entry.former_fingerprints.add(std::exchange(entry.fingerprint, fingerprint));
  entry.former_fingerprints.erase(fingerprint);
  return entry;
}

/// The certificate `old` keeps its secrets and its other places, and `server` gets the secrets too.
void split_off(IdentityFile& contents, const std::string& old, const ContactedServer& server) {
  std::vector<KnownServer> copies;
  for (KnownServer& entry : contents.servers) {
    if (entry.fingerprint != old) continue;
    copies.push_back(
        renewed({.fingerprint = old, .names = entry.names, .former_fingerprints = entry.former_fingerprints},
                server.fingerprint));
    move_place_to_former(entry, server.place);
  }
  contents.servers.insert(contents.servers.end(), copies.begin(), copies.end());
}

/// Whether the certificate `old` may well be in use still, somewhere else.
bool may_still_be_in_use(const IdentityFile& contents, const std::string& old,
                         const ContactedServer& server) {
  bool other_places = false;
  bool rolled_back = false;
  for (const KnownServer& entry : contents.servers) {
    // Another known server may have taken this one's address.
    if (entry.fingerprint == server.fingerprint && !server.system_trusts) return true;
    if (entry.fingerprint != old) continue;
    other_places |= std::ranges::any_of(entry.places, [&](const auto& at) { return at != server.place; });
    rolled_back |= entry.former_fingerprints.contains(server.fingerprint);
  }
  // One of several ports has not been renewed yet.
  return rolled_back && other_places;
}

bool can_join(const KnownServer& one, const KnownServer& other) {
  const auto exposed = [](const KnownServer& entry) {
    return !entry.fingerprint.empty() && std::ranges::any_of(entry.places, in_the_clear);
  };
  return same_server(one, other) && !exposed(one) && !exposed(other) &&
         std::ranges::all_of(other.names, [&](const KeptName& kept) {
           return one.find(kept.name) == nullptr || one.holds(kept);
         });
}

void join(KnownServer& entry, const KnownServer& other) {
  for (const KeptName& kept : other.names) {
    if (!entry.holds(kept)) entry.names.push_back(kept);
  }
  entry.places.add_all(other.places);
  entry.former_fingerprints.add_all(other.former_fingerprints);
  entry.former_places.add_all(other.former_places);
  entry.unconfirmed_places.add_all(other.unconfirmed_places);
}

}  // namespace

std::string pin_at(const IdentityFile& contents, const std::string& place) {
  const auto found = std::ranges::find_if(contents.servers, [&](const KnownServer& entry) {
    return !entry.fingerprint.empty() && entry.places.contains(place);
  });
  return found == contents.servers.end() ? "" : found->fingerprint;
}

std::vector<KnownServer*> entries_for(IdentityFile& contents, const std::string& place) {
  const std::string pin = pin_at(contents, place);
  std::vector<KnownServer*> entries;
  std::ptrdiff_t at_this_place = 0;  // These come first.
  for (KnownServer& entry : contents.servers) {
    const bool here = entry.places.contains(place);
    if (entry.fingerprint.empty() ? here : entry.fingerprint == pin && (here || !in_the_clear(place)))
      entries.insert(here ? entries.begin() + at_this_place++ : entries.end(), &entry);
  }
  return entries;
}

bool same_server(const KnownServer& one, const KnownServer& other) {
  if (one.fingerprint != other.fingerprint) return false;
  return !one.fingerprint.empty() ||
         (one.places == other.places && (!one.places.empty() || one.former_places == other.former_places));
}

void note_server(IdentityFile& contents, const ContactedServer& server) {
  const auto& [place, fingerprint, system_trusts] = server;
  if (fingerprint.empty()) {
    if (entries_for(contents, place).empty()) contents.servers.push_back({.places = {place}});
    return;
  }
  for (KnownServer& entry : contents.servers) {
    if (entry.fingerprint.empty() && entry.places.contains(place)) entry.fingerprint = fingerprint;
    if (entry.fingerprint != fingerprint) continue;
    entry.former_places.erase(place);
    entry.unconfirmed_places.erase(place);
  }
  if (pin_at(contents, place) == fingerprint) return;
  const auto known = std::ranges::find(contents.servers, fingerprint, &KnownServer::fingerprint);
  (known != contents.servers.end() ? *known : contents.servers.emplace_back(KnownServer{fingerprint}))
      .places.add(place);
}

void change_certificate(IdentityFile& contents, const ContactedServer& server) {
  const std::string pin = pin_at(contents, server.place);
  if (!pin.empty() && pin != server.fingerprint && !may_still_be_in_use(contents, pin, server)) {
    for (KnownServer& entry : contents.servers) {
      if (entry.fingerprint == pin) entry = renewed(entry, server.fingerprint);
    }
  }
  // To accept a change of the pinned certificate says nothing about the one that an export has.
  const bool confirms = server.system_trusts || pin.empty() || pin == server.fingerprint;
  StringSet others;
  for (const KnownServer& entry : contents.servers) {
    const bool here =
        entry.places.contains(server.place) || (confirms && entry.unconfirmed_places.contains(server.place));
    if (here && !entry.fingerprint.empty() && entry.fingerprint != server.fingerprint)
      others.add(entry.fingerprint);
  }
  for (const std::string& other : others) split_off(contents, other, server);
  note_server(contents, server);
}

bool leave_place(IdentityFile& contents, const std::string& place) {
  const bool known = !entries_for(contents, place).empty();
  for (KnownServer& entry : contents.servers) move_place_to_former(entry, place);
  return known;
}

void inherit_secrets(IdentityFile& contents, const ContactedServer& server, const KnownServer& old) {
  const std::string pin = pin_at(contents, server.place);
  std::vector<KnownServer> copies;
  for (const KnownServer& entry : contents.servers) {
    if (same_server(entry, old))
      copies.push_back({server.fingerprint.empty() ? pin : server.fingerprint, {server.place}, entry.names});
  }
  if (!server.fingerprint.empty() && !pin.empty() && pin != server.fingerprint)
    leave_place(contents, server.place);
  contents.servers.insert(contents.servers.begin(), copies.begin(), copies.end());
  note_server(contents, server);
}

void prefer_secret(IdentityFile& contents, const std::string& place, const KeptName& kept) {
  const std::vector<KnownServer*> entries = entries_for(contents, place);
  const auto holder =
      std::ranges::find_if(entries, [&](const KnownServer* entry) { return entry->holds(kept); });
  if (entries.empty()) return;
  if (holder == entries.end()) {
    const KnownServer& first = *entries.front();
    contents.servers.insert(contents.servers.begin(), KnownServer{first.fingerprint, first.places, {kept}});
    return;
  }
  (*holder)->places.add(place);
  // Entries that share a certificate are all tried anyway, so each place can have its own first choice.
  for (KnownServer* const entry : entries) {
    if (entry != *holder && !entry->fingerprint.empty() && same_server(*entry, **holder) &&
        !in_the_clear(place))
      entry->places.erase(place);
  }
  const auto position = contents.servers.begin() + (*holder - contents.servers.data());
  std::rotate(contents.servers.begin(), position, std::next(position));
}

void join_entries(IdentityFile& contents) {
  std::vector<KnownServer> joined;
  for (KnownServer& entry : contents.servers) {
    const auto earlier =
        std::ranges::find_if(joined, [&](const KnownServer& one) { return can_join(one, entry); });
    if (earlier == joined.end()) {
      joined.push_back(std::move(entry));
    } else {
      join(*earlier, entry);
    }
  }
  contents.servers = std::move(joined);
}

}  // namespace tenwide::client
