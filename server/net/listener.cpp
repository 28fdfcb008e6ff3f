#include "server/net/listener.hpp"

#include <fmt/format.h>
#include <fmt/ostream.h>
#include <sys/resource.h>

#include <algorithm>
#include <functional>
#include <unordered_map>
#include <vector>

#include "server/net/connection.hpp"
#include "server/net/sockets.hpp"

namespace tenwide::net {
namespace {

/// Connections past a limit are kept until they show their protocol, so that the refusal can be read. That
/// takes a descriptor and perhaps a TLS handshake, so it is limited too.
constexpr std::int64_t kMostRejected = 64;
constexpr Rate kRejectionRate{100, 1000, 200};
/// For the database, certificates, the log and the loop.
constexpr std::int64_t kReservedDescriptors = 32;
/// When the server is full, a connection that has been idle for this long is closed to admit a new one.
constexpr Millis kEvictableAfter = 1000;
constexpr Millis kAcceptPause = 50;
constexpr Millis kShutdownTime = 300;
constexpr int kAcceptBatch = 32;

SocketLimits within_descriptors(SocketLimits limits, Log& log) {
  rlimit descriptors{};
  if (::getrlimit(RLIMIT_NOFILE, &descriptors) != 0) return limits;
  const auto allowed = static_cast<std::int64_t>(std::min<rlim_t>(descriptors.rlim_cur, INT32_MAX));
  const std::int64_t available = std::max(allowed - kReservedDescriptors - kMostRejected, allowed / 4);
  if (available < limits.connections) {
    limits.connections = available;
    log.write(LogLevel::Info, fmt::format("taking up to {} connections, since the process may open {} files",
                                          available, allowed));
  }
  return limits;
}

}  // namespace

class Listener::Impl {
 public:
  Impl(Loop& loop, Log& log, Traffic& traffic, const SocketLimits& limits, const Endpoint& endpoint,
       ProtocolFactory first_protocol)
      : acceptors_(open_acceptors(loop.asio_state().io, endpoint)),
        context_{loop, log, traffic, within_descriptors(limits, log), std::move(first_protocol)},
        connections_asked_(limits.connections),
        resume_timer_(loop.timers(), [this] { resume_accepting(); }),
        shutdown_timer_(loop.timers(), [this] { close_all(); }) {
    const auto local = acceptors_.front().local_endpoint();
    endpoint_ = {local.address().to_string(), local.port()};
    context_.closed = [this](Connection& connection) { forget(connection); };
    context_.rejected = std::bind_front(&Impl::count_rejected, this);
    for (Acceptor& acceptor : acceptors_) wait_for_connections(acceptor);
  }

  [[nodiscard]] const Endpoint& endpoint() const { return endpoint_; }

  void configure(const SocketLimits& limits, const std::vector<ip::IpRange>& trusted_proxies) {
    const std::int64_t most = context_.limits.connections;
    const bool asked_again = std::exchange(connections_asked_, limits.connections) == limits.connections;
    context_.limits = limits;
    context_.limits.connections = asked_again ? most : within_descriptors(limits, context_.log).connections;
    context_.admission.configure(context_.limits, {trusted_proxies});
    context_.output.set_limit(limits.all_queued_output_bytes());
    context_.watch_output();
  }

  void use_identity(TlsIdentity identity) { context_.tls = std::move(identity); }
  void admit_only(AccessScope scope) { admitted_ = scope; }

  void stop_accepting() {
    resume_timer_.cancel();
    for (Acceptor& acceptor : acceptors_) acceptor.close();
  }

  void shut_down(std::function<void()> done) {
    done_ = std::move(done);
    stop_accepting();
    shutdown_timer_.set(context_.loop.now() + (connections_.empty() ? 0 : kShutdownTime));
    for (const auto& connection : all())
      connection->reject({RejectReason::ShuttingDown, "the server is stopping"});
  }

 private:
  void wait_for_connections(Acceptor& acceptor) {
    acceptor.async_wait(Acceptor::wait_read, [this, &acceptor](const ErrorCode& /*error*/) {
      if (!acceptor.is_open()) return;
      if (accept_some(acceptor)) return wait_for_connections(acceptor);
      paused_.push_back(&acceptor);
      resume_timer_.set(context_.loop.now() + kAcceptPause);
    });
  }

  void resume_accepting() {
    for (Acceptor* const acceptor : std::exchange(paused_, {})) wait_for_connections(*acceptor);
  }

  /// Returns false when trying again at once would only spin, as when descriptors have run out.
  bool accept_some(Acceptor& acceptor) {
    for (int count = 0; count < kAcceptBatch; ++count) {
      asio::ip::tcp::endpoint peer_endpoint;
      ErrorCode error;
      Socket socket = acceptor.accept(context_.loop.asio_state().io, peer_endpoint, error);
      if (!error) {
        if (prepare(socket, context_.limits))
          add_connection(std::move(socket), remote_host_at(peer_endpoint));
        continue;
      }
      if (error == asio::error::would_block) break;
      if (error == asio::error::connection_aborted) continue;
      ++context_.traffic.accept_failures;
      context_.log.about(fmt::to_string(fmt::streamed(acceptor.local_endpoint())), LogLevel::Warning,
                         "cannot accept: " + error.message());
      // Without descriptors accept fails even if nobody waits, so only a first failure shows that somebody
      // does.
      return count > 0 || evict_idle();
    }
    return true;
  }

  void add_connection(Socket socket, RemoteHost remote) {
    if (!in_scope(admitted_, remote)) {
      ++context_.traffic.refused;
      return;
    }
    const Millis now = context_.loop.now();
    std::optional<Rejection> rejection = context_.admission.admit(remote, now);
    if (rejection && rejection->reason == RejectReason::ServerFull && evict_idle()) {
      rejection = context_.admission.admit(remote, now);
    }
    const auto connection = std::make_shared<Connection>(context_, std::move(socket), std::move(remote));
    connections_.emplace(connection.get(), connection);
    context_.traffic.connections = connections_.size();
    ++context_.traffic.accepted;
    context_.log.about(connection->remote().address, LogLevel::Debug, "connected");
    guarded(*connection, [&] { connection->start(rejection); });
    if (rejection) count_rejected(*connection, *rejection);
  }

  void count_rejected(Connection& connection, const Rejection& rejection) {
    if (++rejected_ <= kMostRejected && rejections_.take(kRejectionRate, context_.loop.now())) return;
    connection.reject(rejection);
    connection.close();
  }

  bool evict_idle() {
    if (context_.idle.empty()) return false;
    const auto [since, oldest] = *context_.idle.begin();
    if (context_.loop.now() - since < kEvictableAfter) return false;
    oldest->reject({RejectReason::ServerFull, "the server is full, and this connection has made no request"});
    oldest->close();
    return true;
  }

  void forget(Connection& connection) {
    if (connection.admitted()) {
      context_.admission.release();
    } else {
      --rejected_;
    }
    connections_.erase(&connection);
    context_.traffic.connections = connections_.size();
    if (done_ && connections_.empty()) shutdown_timer_.set(context_.loop.now());
  }

  void close_all() {
    const std::function<void()> done = std::exchange(done_, nullptr);
    for (const auto& connection : all()) connection->close();
    // After the posts by which those connections let go of their protocols.
    context_.loop.post(done);
  }

  [[nodiscard]] std::vector<std::shared_ptr<Connection>> all() const {
    std::vector<std::shared_ptr<Connection>> connections;
    connections.reserve(connections_.size());
    for (const auto& entry : connections_) connections.push_back(entry.second);
    return connections;
  }

  std::list<Acceptor> acceptors_;
  std::vector<Acceptor*> paused_;
  Endpoint endpoint_;
  ListenerContext context_;
  std::int64_t connections_asked_;  ///< So that the log says only once that it was lowered.
  AccessScope admitted_ = AccessScope::Anywhere;
  std::unordered_map<Connection*, std::shared_ptr<Connection>> connections_;
  std::int64_t rejected_ = 0;
  TokenBucket rejections_;
  Timer resume_timer_;
  Timer shutdown_timer_;
  std::function<void()> done_;
};

Listener::Listener(Loop& loop, Log& log, Traffic& traffic, const SocketLimits& limits,
                   const Endpoint& endpoint, ProtocolFactory first_protocol)
    : impl_(std::make_unique<Impl>(loop, log, traffic, limits, endpoint, std::move(first_protocol))) {}

Listener::~Listener() = default;

const Endpoint& Listener::endpoint() const {
  return impl_->endpoint();
}

void Listener::configure(const SocketLimits& limits, const std::vector<ip::IpRange>& trusted_proxies) {
  impl_->configure(limits, trusted_proxies);
}

void Listener::use_identity(TlsIdentity identity) {
  impl_->use_identity(std::move(identity));
}

void Listener::admit_only(AccessScope scope) {
  impl_->admit_only(scope);
}

void Listener::stop_accepting() {
  impl_->stop_accepting();
}

void Listener::shut_down(std::function<void()> done) {
  impl_->shut_down(std::move(done));
}

void raise_descriptor_limit() {
  rlimit descriptors{};
  if (::getrlimit(RLIMIT_NOFILE, &descriptors) != 0) return;
  descriptors.rlim_cur = descriptors.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &descriptors);
}

}  // namespace tenwide::net
