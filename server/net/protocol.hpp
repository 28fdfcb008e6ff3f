#pragma once

#include <cstddef>
#include <exception>
#include <memory>
#include <optional>
#include <string_view>

#include "common/base/millis.hpp"
#include "server/net/rejection.hpp"
#include "server/net/remote_host.hpp"
#include "server/net/trusted_proxies.hpp"

namespace tenwide::net {

/// What a peer speaks on a channel, such as HTTP.
class Protocol {
 public:
  virtual ~Protocol() = default;

  /// The bytes last only until it returns.
  virtual void received(std::string_view bytes) = 0;
  /// The backlog is gone.
  virtual void drained() = 0;
  /// Tells the peer why, in this protocol's own way, and finishes the channel.
  virtual void reject(const Rejection& rejection) = 0;
  /// The same, for a peer that has sent only `opening`, which must not be served.
  virtual void reject_opening(std::string_view /*opening*/, const Rejection& rejection) { reject(rejection); }
  /// The peer will send no more. Returns whether an answer is still to come, after which it will finish.
  virtual bool owes_answer() { return false; }
  /// Output that it keeps back until the backlog is gone.
  [[nodiscard]] virtual std::size_t held_back() const { return 0; }
  /// The last call: the channel takes no more, and may be gone after it.
  virtual void ended() = 0;
};

/// Bytes to one peer. No call here calls the protocol back before it returns.
class Channel {
 public:
  virtual ~Channel() = default;

  /// Sends what the kernel will take now, and keeps the rest as the backlog.
  virtual void write(std::string_view bytes) = 0;
  [[nodiscard]] virtual std::size_t backlog() const = 0;
  /// The protocol keeps back more than before.
  virtual void held_back_more() {}
  /// While sent bytes are unacknowledged, the time since the peer's machine was last heard; otherwise 0.
  [[nodiscard]] virtual Millis silent_for() = 0;
  /// Closes once what was written has reached the peer. A reason is logged, and counted as a refusal.
  virtual void finish(std::string_view reason) = 0;
  /// Ends the connection, for an exception from serving this peer.
  virtual void fail(const std::exception_ptr& /*fault*/) { finish("an internal error"); }
  /// The peer has said what it wants, so the handshake's deadline is lifted.
  virtual void established() = 0;
  [[nodiscard]] virtual const RemoteHost& remote() const = 0;
};

/// Does work for one peer. An exception from it ends that peer's connection, and no other.
template <typename Work>
void guarded(Channel& channel, const Work& work) {
  try {
    work();
  } catch (...) {
    channel.fail(std::current_exception());
  }
}

/// The channel that is a whole TCP connection, rather than one carried inside it, such as a WebSocket.
class Transport : public Channel {
 public:
  [[nodiscard]] virtual bool encrypted() const = 0;
  /// Sets the handshake's deadline again.
  virtual void await_request() = 0;
  /// As `finish`, but leaves a few seconds first for a closing handshake.
  virtual void finish_soon(std::string_view reason) = 0;
  /// Closes at once with a TCP reset, so that the peer's next write fails.
  virtual void reset() {}
  /// Whether the peer's address may make one more HTTP request.
  virtual bool allows_request() = 0;
  /// All the trusted proxies, if the peer is one of them, and otherwise null.
  [[nodiscard]] virtual const TrustedProxies* trusted_as_proxy() const { return nullptr; }
  /// A proxy's connection is this visitor's until `end_visit`: `remote` gives them, and it counts for their
  /// address. With `as_new` it also counts as a new connection of theirs.
  virtual std::optional<Rejection> begin_visit(const RemoteHost& /*visitor*/, bool /*as_new*/) {
    return std::nullopt;
  }
  virtual void end_visit() {}
  /// Returns the old protocol, which is usually the caller and must stay alive until it returns.
  [[nodiscard]] virtual std::unique_ptr<Protocol> switch_protocol(std::unique_ptr<Protocol> next) = 0;
};

}  // namespace tenwide::net
