#include <algorithm>
#include <ranges>

#include "client/native/known_servers.hpp"
#include "client/native/web_places.hpp"

namespace tenwide::client {
namespace {

/// Adds one entry of an export to an identity file.
class EntryImport {
 public:
  EntryImport(IdentityFile& contents, const KnownServer& incoming, Imported& tally)
      : contents_(contents), incoming_(incoming), tally_(tally) {}

  void run() {
    if (incoming_.fingerprint.empty()) return add_without_certificate();
    StringSet heirs;
    bool in_use = false;
    for (const KnownServer& entry : contents_.servers) {
      if (entry.former_fingerprints.contains(incoming_.fingerprint)) heirs.add(entry.fingerprint);
      in_use |=
          entry.fingerprint == incoming_.fingerprint && (shares_a_secret(entry) || shares_a_place(entry));
    }
    KnownServer own = places_to_add(heirs);
    const bool nothing_new =
        own.places.empty() && own.unconfirmed_places.empty() && all_held_by(pinned_to(""));
    for (const std::string& heir : heirs) add({.fingerprint = heir}, pinned_to(heir));
    // A certificate that has been replaced is not brought back.
    if (in_use || (heirs.empty() && !nothing_new)) add(std::move(own), pinned_to(incoming_.fingerprint));
  }

 private:
  using Entries = std::vector<KnownServer*>;

  static bool any_holds(const Entries& entries, const KeptName& kept) {
    return std::ranges::any_of(entries, [&](const KnownServer* entry) { return entry->holds(kept); });
  }

  [[nodiscard]] bool all_held_by(const Entries& entries) const {
    return std::ranges::all_of(incoming_.names,
                               [&](const KeptName& kept) { return any_holds(entries, kept); });
  }

  [[nodiscard]] bool shares_a_secret(const KnownServer& entry) const {
    return std::ranges::any_of(incoming_.names, [&](const KeptName& kept) { return entry.holds(kept); });
  }

  [[nodiscard]] bool shares_a_place(const KnownServer& entry) const {
    return std::ranges::any_of(incoming_.places,
                               [&](const auto& place) { return entry.places.contains(place); });
  }

  /// Whether the player has said that this server is no longer at `place`.
  [[nodiscard]] bool has_left(const std::string& place) const {
    return std::ranges::any_of(contents_.servers, [&](const KnownServer& entry) {
      const bool same = !entry.fingerprint.empty() && entry.fingerprint == incoming_.fingerprint;
      return entry.former_places.contains(place) && (same || shares_a_secret(entry));
    });
  }

  /// With no fingerprint, every entry.
  Entries pinned_to(const std::string& fingerprint) {
    Entries entries;
    for (KnownServer& entry : contents_.servers) {
      if (fingerprint.empty() || entry.fingerprint == fingerprint) entries.push_back(&entry);
    }
    return entries;
  }

  KnownServer places_to_add(const StringSet& heirs) {
    KnownServer own{.fingerprint = incoming_.fingerprint,
                    .former_fingerprints = incoming_.former_fingerprints,
                    .former_places = incoming_.former_places};
    for (const std::string& place : incoming_.places) {
      const std::string pin = pin_at(contents_, place);
      if (pin == incoming_.fingerprint || has_left(place)) continue;
      if (on_this_machine(place)) {
        // On the machine that it came from, localhost was something else.
        own.former_places.add(place);
      } else if (pin.empty()) {
        own.places.add(place);
      } else {
        const bool waiting = !heirs.contains(pin) && !all_held_by(entries_for(contents_, place));
        if (waiting) own.unconfirmed_places.add(place);
        const KeptPin kept{place, bound_to_place({place, pin}).fingerprint, waiting};
        if (std::ranges::count(tally_.kept_pins, kept) == 0) tally_.kept_pins.push_back(kept);
      }
    }
    return own;
  }

  void add_without_certificate() {
    bool placed = false;
    for (const std::string& place : incoming_.places) {
      if (has_left(place)) continue;
      add({.places = {place}}, entries_for(contents_, place));
      placed = true;
    }
    if (placed || all_held_by(pinned_to(""))) return;
    KnownServer homeless{.former_places = incoming_.former_places};
    homeless.former_places.add_all(incoming_.places);
    add(std::move(homeless), {});
  }

  /// Puts the secrets that `present` lacks in `entry`, and that ahead of them.
  void add(KnownServer entry, const Entries& present) {
    for (const KeptName& kept : incoming_.names) {
      if (any_holds(present, kept)) continue;
      entry.names.push_back(kept);
      const bool had_another = std::ranges::any_of(
          present, [&](const KnownServer* other) { return other->find(kept.name) != nullptr; });
      ++(had_another ? tally_.replaced : tally_.added);
    }
    if (entry.fingerprint.empty() && entry.names.empty()) return;
    for (const KnownServer* const other : present) {
      for (const std::string& place : other->places) {
        if (!entry.fingerprint.empty() && !in_the_clear(place)) entry.places.add(place);
      }
    }
    contents_.servers.insert(contents_.servers.begin(), std::move(entry));
  }

  IdentityFile& contents_;
  const KnownServer& incoming_;
  Imported& tally_;
};

}  // namespace

Imported import_identities(IdentityFile& contents, const IdentityFile& exported) {
  Imported tally;
  // Each goes to the front, so this keeps their order.
  for (const KnownServer& incoming : std::views::reverse(exported.servers))
    EntryImport(contents, incoming, tally).run();
  return tally;
}

}  // namespace tenwide::client
