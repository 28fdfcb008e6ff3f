#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/text/name.hpp"
#include "common/wire/address.hpp"

namespace tenwide::client {

std::filesystem::path default_identities_file();

/// A server as a new link finds it: where it is, and what certificate it shows.
struct ContactedServer {
  std::string place;           ///< From `place_of` or `plain_place_of`, or kEmbeddedPlace.
  std::string fingerprint;     ///< Empty without TLS.
  bool system_trusts = false;  ///< The system trusts the certificate for the host's name.
};

inline constexpr std::string_view kEmbeddedPlace = "embedded";
/// For an address with `web` it is the link, with TLS or without.
std::string place_of(const wire::Address& address);
/// Beyond this machine it differs from `place_of`, so that a secret kept under TLS is never sent in the
/// clear.
std::string plain_place_of(const wire::Address& address);
bool on_this_machine(std::string_view place);
/// Reached without TLS, and not at a port of this machine's.
bool in_the_clear(std::string_view place);

/// What to send to a server to claim a name.
struct Credentials {
  bool certificate_changed = false;  ///< If so, there is no secret.
  std::string secret;
  std::string
      warning;  ///< Why the file could not be written. What is new then lasts until the program exits.
  std::vector<std::string>
      other_secrets;               ///< That the server has earned too, in the order in which to try them.
  bool first_certificate = false;  ///< None was pinned at this place before.
  std::vector<text::Name> stored_names;  ///< As in Opened.
  std::string spare_secret;              ///< As in Opened.
};

struct IdentityChange {
  bool known = false;   ///< A server was known at the address.
  std::string warning;  ///< As in Credentials.
};

/// One name on one server, without its secret.
struct IdentitySummary {
  std::string name;
  std::vector<std::string> places;
  std::string fingerprint;  ///< As the file has it.
  std::vector<std::string> former_places;

  /// As the server shows it.
  [[nodiscard]] std::string shown_fingerprint() const;
};

/// An export has another certificate for a place than the one that stays pinned there.
struct KeptPin {
  std::string place;
  std::string fingerprint;
  bool names_wait = false;  ///< For the player's or the system's word that it is the same server.

  bool operator==(const KeptPin&) const = default;
};

struct Imported {
  std::size_t added = 0;
  std::size_t replaced = 0;      ///< As first choice. The secret that was there is tried next.
  std::filesystem::path backup;  ///< If any secret was replaced: the file as it was.
  std::vector<KeptPin> kept_pins;
};

/// The servers that this user has met, with their certificates and a secret for each name. Every call reads
/// the file afresh under a lock, and throws files::FileError for a damaged one, which is left as it is.
class Identities {
 public:
  explicit Identities(std::filesystem::path file = default_identities_file()) : file_(std::move(file)) {}

  /// Whether `credentials_for` has no use for the system's word on this certificate.
  [[nodiscard]] bool expects(const ContactedServer& server) const;
  /// Pins a certificate, and makes a secret, at first use.
  Credentials credentials_for(const ContactedServer& contacted, const std::optional<text::Name>& name);
  /// This secret is kept, and is tried first from now on.
  void prefer(const ContactedServer& server, const text::Name& name, const std::string& secret);

  /// The server at `address` has this certificate now. It keeps its names.
  IdentityChange accept_certificate(const wire::Address& address, std::string_view fingerprint);
  /// Another server is at `address` now, and must not be given the old one's secrets.
  IdentityChange forget_address(const wire::Address& address);
  /// `server` is the one that `old` is on, and gets all of its secrets; with no fingerprint, whatever is
  /// pinned at its place does. Throws std::runtime_error if that would send a secret kept under TLS in the
  /// clear.
  IdentityChange same_server_as(const ContactedServer& server, const IdentitySummary& old);

  [[nodiscard]] std::vector<IdentitySummary> list() const;
  /// The servers that have secrets which the one at `place` has not earned: for `name`, or else for any name.
  /// Each is given once.
  [[nodiscard]] std::vector<IdentitySummary> other_servers(const std::string& place,
                                                           const std::optional<text::Name>& name) const;
  /// The text of an identity file with every name, or with one name or one server's. Nothing if none match.
  [[nodiscard]] std::optional<std::string> export_text(const std::optional<text::Name>& name,
                                                       const std::optional<wire::Address>& address) const;
  Imported import_from(const std::filesystem::path& exported);

 private:
  std::filesystem::path file_;
};

/// 64 lower-case hexadecimal digits, from a fingerprint in either case and with or without colons.
std::optional<std::string> parse_fingerprint(std::string_view typed);

}  // namespace tenwide::client
