#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/session/trust.hpp"
#include "proto/protocol.pb.h"

namespace tenwide::client {

/// Why a link could not be made, or ended.
struct Failure {
  enum class Cause {
    HostNotFound,
    NothingListening,
    Unreachable,
    TimedOut,
    TlsFailed,             ///< The handshake failed, as it does with anything but a Tenwide server.
    CertificateChanged,    ///< `fingerprint` is the new one, for Identities::accept_certificate.
    CertificateUntrusted,  ///< The player demands that the system trust it. Nothing was sent or pinned.
    BadIdentityFile,       ///< `text` names the file, the line and the cause.
    Dropped,
    BadMessage,  ///< The server sent something that the protocol does not allow.
    Refused,     ///< `code` says why.
  };

  Cause cause = Cause::Dropped;
  std::string text;  ///< The whole story in English, safe to print.
  pb::Refusal::Code code = pb::Refusal::UNKNOWN;
  std::string fingerprint;                   ///< Of a certificate that was refused.
  std::vector<CertificateProblem> problems;  ///< About that certificate.
  std::string reason;                        ///< A moderator's, for a ban or a kick.
  std::int64_t until_ms = 0;                 ///< When a ban ends, since 1970; 0 for never.
  bool moving = false;                       ///< Only one node of a cluster is stopping.
};

}  // namespace tenwide::client
