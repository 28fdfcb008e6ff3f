#include "server/net/listener.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "server/net/connection.hpp"
#include "server/net/sockets.hpp"

namespace tenwide::net {
namespace {

/// Connections past a limit are kept until they show their protocol, so that the refusal can be read. That
/// takes a descriptor and perhaps a TLS handshake, so it is rationed.
constexpr std::int64_t kMostRebuffed = 64;
constexpr Rate kRebuffRate{100, 1000, 200};
/// For the database, certificates, the log and the loop.
constexpr std::int64_t kReservedDescriptors = 32;
/// When there is no room, a connection that has not made its request for this long gives up its place.
constexpr Millis kLoiteringAllowed = 1000;
constexpr Millis kAcceptPause = 50;
constexpr Millis kGoodbyeTime = 300;
constexpr int kAcceptsInOneTurn = 32;

SocketLimits within_descriptors(SocketLimits limits, Log& log) {
  rlimit descriptors{};
  if (::getrlimit(RLIMIT_NOFILE, &descriptors) != 0) return limits;
  const auto allowed = static_cast<std::int64_t>(std::min<rlim_t>(descriptors.rlim_cur, INT32_MAX));
  const std::int64_t room = std::max(allowed - kReservedDescriptors - kMostRebuffed, allowed / 4);
  if (room < limits.connections) {
    limits.connections = room;
    log.write(LogLevel::Info,
              fmt::format("taking up to {} connections, since the process may open {} files", room, allowed));
  }
  return limits;
}

}  // namespace

class Listener::Parts {
 public:
  Parts(Loop& loop, Log& log, Traffic& traffic, const SocketLimits& limits, const wire::Address& address,
        Services services)
      : acceptors_(listen_on(loop.context().io, address)),
        commons_{loop, log, traffic, within_descriptors(limits, log), std::move(services)},
        resume_(loop, [this] { resume_accepting(); }),
        give_up_(loop, [this] { close_all(); }) {
    const auto local = acceptors_.front().local_endpoint();
    address_ = {local.address().to_string(), local.port()};
    commons_.closed = [this](Connection& connection) { forget(connection); };
    for (Acceptor& acceptor : acceptors_) wait_for_callers(acceptor);
  }

  [[nodiscard]] const wire::Address& address() const { return address_; }
  void use_identity(TlsIdentity identity) { commons_.services.tls = std::move(identity); }

  void shut_down(std::function<void()> done) {
    done_ = std::move(done);
    resume_.cancel();
    for (Acceptor& acceptor : acceptors_) acceptor.close();
    give_up_.set_in(connections_.empty() ? 0 : kGoodbyeTime);
    for (const auto& connection : all())
      connection->refuse(pb::Refusal::SHUTTING_DOWN, "the server is stopping");
  }

 private:
  void wait_for_callers(Acceptor& acceptor) {
    acceptor.async_wait(Acceptor::wait_read, [this, &acceptor](const ErrorCode& /*error*/) {
      if (!acceptor.is_open()) return;
      if (accept_some(acceptor)) return wait_for_callers(acceptor);
      paused_.push_back(&acceptor);
      resume_.set_in(kAcceptPause);
    });
  }

  void resume_accepting() {
    for (Acceptor* const acceptor : std::exchange(paused_, {})) wait_for_callers(*acceptor);
  }

  /// Returns false when trying again at once would only spin, as when descriptors have run out.
  bool accept_some(Acceptor& acceptor) {
    for (int turn = 0; turn < kAcceptsInOneTurn; ++turn) {
      asio::ip::tcp::endpoint remote;
      ErrorCode error;
      Socket socket = acceptor.accept(commons_.loop.context().io, remote, error);
      if (!error) {
        if (prepare(socket, commons_.limits)) welcome(std::move(socket), caller_at(remote));
        continue;
      }
      if (error == asio::error::would_block) break;
      if (error == asio::error::connection_aborted) continue;
      ++commons_.traffic.accept_failures;
      commons_.log.about(address_.to_string(), LogLevel::Warning, "cannot accept: " + error.message());
      // Descriptors are short even when nobody is waiting, so only the first failure proves a caller.
      return turn > 0 || evict_loiterer();
    }
    return true;
  }

  void welcome(Socket socket, Caller caller) {
    const Millis now = commons_.loop.now();
    std::optional<Rebuff> rebuff = commons_.gate.enter(caller, now);
    if (rebuff && rebuff->code == pb::Refusal::SERVER_FULL && evict_loiterer()) {
      rebuff = commons_.gate.enter(caller, now);
    }
    const auto connection = std::make_shared<Connection>(commons_, std::move(socket), std::move(caller));
    connections_.emplace(connection.get(), connection);
    commons_.traffic.connections = connections_.size();
    ++commons_.traffic.accepted;
    commons_.log.about(connection->caller().address, LogLevel::Debug, "connected");
    guarded(*connection, [&] { connection->start(rebuff); });
    if (rebuff && (++rebuffed_ > kMostRebuffed || !rebuffs_.take(kRebuffRate, now))) {
      connection->refuse(rebuff->code, rebuff->text);
      connection->close();
    }
  }

  bool evict_loiterer() {
    if (commons_.loiterers.empty()) return false;
    const auto [since, oldest] = *commons_.loiterers.begin();
    if (commons_.loop.now() - since < kLoiteringAllowed) return false;
    oldest->refuse(pb::Refusal::SERVER_FULL, "the server is full, and this connection has made no request");
    oldest->close();
    return true;
  }

  void forget(Connection& connection) {
    if (connection.admitted()) {
      commons_.gate.leave(connection.caller(), commons_.loop.now());
    } else {
      --rebuffed_;
    }
    connections_.erase(&connection);
    commons_.traffic.connections = connections_.size();
    if (done_ && connections_.empty()) give_up_.set_in(0);
  }

  void close_all() {
    const std::function<void()> done = std::exchange(done_, nullptr);
    for (const auto& connection : all()) connection->close();
    // After the posts by which those connections let go of their protocols.
    commons_.loop.post(done);
  }

  [[nodiscard]] std::vector<std::shared_ptr<Connection>> all() const {
    std::vector<std::shared_ptr<Connection>> connections;
    connections.reserve(connections_.size());
    for (const auto& entry : connections_) connections.push_back(entry.second);
    return connections;
  }

  std::list<Acceptor> acceptors_;
  std::vector<Acceptor*> paused_;
  wire::Address address_;
  Commons commons_;
  std::unordered_map<Connection*, std::shared_ptr<Connection>> connections_;
  std::int64_t rebuffed_ = 0;
  TokenBucket rebuffs_;
  Alarm resume_;
  Alarm give_up_;
  std::function<void()> done_;
};

Listener::Listener(Loop& loop, Log& log, Traffic& traffic, const SocketLimits& limits,
                   const wire::Address& address, Services services)
    : parts_(std::make_unique<Parts>(loop, log, traffic, limits, address, std::move(services))) {}

Listener::~Listener() = default;

const wire::Address& Listener::address() const {
  return parts_->address();
}

void Listener::use_identity(TlsIdentity identity) {
  parts_->use_identity(std::move(identity));
}

void Listener::shut_down(std::function<void()> done) {
  parts_->shut_down(std::move(done));
}

void raise_descriptor_limit() {
  rlimit descriptors{};
  if (::getrlimit(RLIMIT_NOFILE, &descriptors) != 0) return;
  descriptors.rlim_cur = descriptors.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &descriptors);
}

}  // namespace tenwide::net
