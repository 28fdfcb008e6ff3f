#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/net/listener.hpp"

namespace tenwide::net {

/// TLS connections between programs that share one secret certificate. Both ends must show it, and nothing is
/// read from one that does not.
class PrivateLinks {
 public:
  /// Never 0, and never used twice.
  using Id = std::uint64_t;

  /// Called from the loop, never from inside another call.
  struct Events {
    /// Of a link that was dialled, or else of one that has just come in.
    std::function<void(Id, std::string_view bytes)> received;
    /// The last word of a link, whoever ended it.
    std::function<void(Id, const std::string& cause)> ended;
  };

  /// `pem` has the certificate and its key. Throws ListenError.
  PrivateLinks(Loop& loop, Log& log, const Endpoint& endpoint, const std::string& pem, Events events);
  PrivateLinks(const PrivateLinks&) = delete;
  PrivateLinks& operator=(const PrivateLinks&) = delete;
  ~PrivateLinks();

  /// With the real port.
  [[nodiscard]] const Endpoint& endpoint() const;

  /// What is sent waits until the link is up.
  Id dial(const Endpoint& to);
  /// Both do nothing for a link that has ended.
  void send(Id id, std::string_view bytes);
  void close(Id id, const std::string& cause);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tenwide::net
