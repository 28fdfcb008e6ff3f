#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "client/session/failure.hpp"
#include "common/base/millis.hpp"
#include "common/text/name.hpp"

namespace tenwide::client {

/// The link is up, and the server is the one that `secret` belongs to.
struct Opened {
  std::string secret;   ///< Empty if no name was given.
  std::string warning;  ///< In English, if the secret or the certificate could not be kept on disk.
  std::vector<std::string>
      other_secrets;  ///< That this server has earned too, to try if `secret` is refused.
  std::optional<Certificate> first_certificate;  ///< If none was pinned at this address before.
  /// If no name was given: those that have a secret for this server, the likeliest to be claimed first.
  std::vector<text::Name> stored_names;
  /// If `secret` is older than this link: a new one, which is not kept unless it is given to `prefer`.
  std::string spare_secret;
};

struct Arrived {
  std::string bytes;
};

/// A Failure is a link's last event.
using LinkEvent = std::variant<Opened, Arrived, Failure>;

/// A stream of bytes to one server, which can be opened again and again. No call blocks.
class Transport {
 public:
  virtual ~Transport() = default;

  /// Drops any link, with its events, and starts a new one.
  virtual void open(const std::optional<text::Name>& name) = 0;
  /// A code will be sent, so from now on a link with no name must be as safe as one with a name.
  virtual void expect_code() {}
  /// While the link is not up yet: starts another attempt to connect, and keeps those that may only be slow.
  virtual void dial_again() {}
  /// This secret of the latest link's name is kept, and comes first from now on.
  virtual void prefer(const std::string& /*secret*/) {}
  virtual void send(std::string bytes) = 0;
  /// Ends the link once what is queued has been sent. It has no more events.
  virtual void close() = 0;

  virtual std::optional<LinkEvent> poll() = 0;
};

}  // namespace tenwide::client
