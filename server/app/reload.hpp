#pragma once

#include <optional>

#include "server/app/config_source.hpp"
#include "server/net/log.hpp"
#include "server/net/tls.hpp"

namespace tenwide::app {

/// What a running server is to use from now on.
struct Reloaded {
  Config config;
  std::optional<net::TlsIdentity> identity;  ///< Nothing, to keep the one in use.
  bool complete = true;                      ///< False if the file or the certificate was refused.
};

/// Reads the settings and the certificate again. It logs what changes, what cannot, and why anything is
/// refused, and sets the log's own level.
Reloaded reload(const Config& current, const ConfigSource& source, net::Log& log);

/// Warns of each key that the file sets in vain, since a flag gives it another value.
void log_overridden_keys(const ConfigSource& source, net::Log& log);

}  // namespace tenwide::app
