#pragma once

#include <filesystem>
#include <memory>

#include "client/native/identities.hpp"
#include "client/session/session.hpp"
#include "common/wire/address.hpp"

namespace tenwide::client {

enum class Security {
  Tls,
  Plain,
  Embedded,  ///< Plain, and the same server whatever its port.
};

struct Destination {
  wire::Address address;
  Security security = Security::Tls;  ///< For an address with `web`, its link decides instead.
  /// An embedded server's belongs beside its database, so that the two are kept or lost together.
  std::filesystem::path identities = default_identities_file();
  bool require_trusted =
      false;  ///< Refuse a certificate that the system does not trust, and a link with none.
};

/// Real sockets, on a thread of their own. Destroying it closes the link in order, without waiting.
std::unique_ptr<Transport> make_transport(Destination destination);

/// Blocks until the session may have work, `descriptor` (unless it is -1) can be read, or `most` has passed.
/// It returns at once unless the session's transport is from `make_transport`.
void wait_for(Session& session, Millis most, int descriptor = -1);

/// Call it before the program exits: waits, for at most `most`, until destroyed transports have sent what was
/// queued.
void finish_sending(Millis most = 1000);

/// The steady clock, for everything in this folder that takes a time.
Millis steady_now();

}  // namespace tenwide::client
