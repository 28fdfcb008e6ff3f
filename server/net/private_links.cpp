#include "server/net/private_links.hpp"

#include <array>
#include <boost/asio/connect.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/write.hpp>
#include <map>
#include <set>
#include <utility>

#include "server/net/sockets.hpp"

namespace tenwide::net {
namespace {

constexpr Millis kLinkHandshakeTime = 5000;
/// Past this many, the one that has been shaking hands longest makes way.
constexpr std::size_t kMostStrangers = 64;
constexpr std::size_t kMostUnsentOnLink = std::size_t{64} << 20;
constexpr Millis kLinkAcceptPause = 50;

asio::ssl::context context_trusting_only(const std::string& pem) {
  asio::ssl::context context(asio::ssl::context::tlsv13);
  context.use_certificate(asio::buffer(pem), asio::ssl::context::pem);
  context.use_private_key(asio::buffer(pem), asio::ssl::context::pem);
  context.add_certificate_authority(asio::buffer(pem));
  context.set_verify_mode(asio::ssl::verify_peer | asio::ssl::verify_fail_if_no_peer_cert);
  SSL_CTX_set_num_tickets(context.native_handle(), 0);
  return context;
}

}  // namespace

class PrivateLinks::Impl {
  using Stream = asio::ssl::stream<Socket>;

  struct TlsLink {
    TlsLink(Impl& links, Id number, Socket socket)
        : id(number),
          stream(std::move(socket), links.tls_),
          deadline(links.loop_.timers(), [this, &links] { links.time_out(id); }) {}

    Id id;
    Stream stream;
    Timer deadline;
    std::string remote;
    std::string unsent;
    std::string being_sent;
    bool writing = true;  ///< Or not up yet.
    std::array<char, 16384> arrived{};
  };
  using LinkPtr = std::shared_ptr<TlsLink>;

  /// A completion handler that goes on with `next`, unless the link has ended.
  template <typename Next>
  auto step(const LinkPtr& link, Next next) {
    return [this, link, next = std::move(next)](const ErrorCode& error, const auto&... result) {
      if (error == asio::ssl::error::stream_truncated) return close(link->id, "the other end closed it");
      if (error) return close(link->id, error.message());
      if (links_.contains(link->id)) next(result...);
    };
  }

 public:
  Impl(Loop& loop, Log& log, const Endpoint& wanted, const std::string& pem, Events events)
      : loop_(loop),
        log_(log),
        events_(std::move(events)),
        tls_(context_trusting_only(pem)),
        acceptors_(open_acceptors(loop.asio_state().io, wanted)) {
    endpoint = {wanted.host, acceptors_.front().local_endpoint().port()};
    for (Acceptor& acceptor : acceptors_) accept(acceptor);
  }

  Id dial(const Endpoint& to) {
    const LinkPtr link = add(Socket(loop_.asio_state().io));
    const auto connected =
        step(link, [this, link](const auto& /*endpoint*/) { shake_hands(link, Stream::client); });
    resolver_.async_resolve(to.host, std::to_string(to.port), Resolver::numeric_service,
                            step(link, [link, connected](const Resolver::results_type& found) {
                              asio::async_connect(link->stream.next_layer(), found, connected);
                            }));
    return link->id;
  }

  void send(Id id, std::string_view bytes) {
    const auto found = links_.find(id);
    if (found == links_.end()) return;
    const LinkPtr link = found->second;
    if (link->unsent.size() > kMostUnsentOnLink) return close(id, "too much is waiting to be sent on it");
    link->unsent += bytes;
    // From the loop, so that all that one event causes leaves in one write.
    if (!std::exchange(link->writing, true)) loop_.post([this, link] { write(link); });
  }

  void close(Id id, const std::string& cause) {
    const auto entry = links_.extract(id);
    if (entry.empty()) return;
    TlsLink& link = *entry.mapped();
    link.deadline.cancel();
    ErrorCode ignored;
    link.stream.next_layer().close(ignored);  // NOLINT(bugprone-unused-return-value)
    if (strangers_.erase(id) > 0)
      return log_.about(link.remote, LogLevel::Warning, "refused on the port for nodes: " + cause);
    loop_.post([this, id, cause] { events_.ended(id, cause); });
  }

  Endpoint endpoint;

 private:
  LinkPtr add(Socket socket) {
    const auto link = std::make_shared<TlsLink>(*this, ++last_id_, std::move(socket));
    link->deadline.set(loop_.now() + kLinkHandshakeTime);
    return links_[link->id] = link;
  }

  /// From the loop, since closing may destroy the timer that calls this.
  void time_out(Id id) {
    loop_.post([this, id] { close(id, "the handshake took too long"); });
  }

  void accept(Acceptor& acceptor) {
    acceptor.async_accept([this, &acceptor](const ErrorCode& error, Socket socket) {
      if (error) {
        paused_.push_back(&acceptor);
        return resume_timer_.set(loop_.now() + kLinkAcceptPause);
      }
      if (strangers_.size() >= kMostStrangers)
        close(*strangers_.begin(), "too many handshakes are under way");
      ErrorCode gone;
      const std::string remote = remote_host_at(socket.remote_endpoint(gone)).address;
      const LinkPtr link = add(std::move(socket));
      link->remote = remote;
      strangers_.insert(link->id);
      shake_hands(link, Stream::server);
      accept(acceptor);
    });
  }

  void shake_hands(const LinkPtr& link, Stream::handshake_type side) {
    ErrorCode ignored;
    // NOLINTNEXTLINE(bugprone-unused-return-value)
    link->stream.next_layer().set_option(asio::ip::tcp::no_delay(true), ignored);
    link->stream.async_handshake(side, step(link, [this, link] {
                                   strangers_.erase(link->id);
                                   link->deadline.cancel();
                                   write(link);
                                   read(link);
                                 }));
  }

  void read(const LinkPtr& link) {
    link->stream.async_read_some(
        asio::buffer(link->arrived), step(link, [this, link](std::size_t count) {
          loop_.attempt([&] { events_.received(link->id, {link->arrived.data(), count}); });
          read(link);
        }));
  }

  void write(const LinkPtr& link) {
    link->writing = !link->unsent.empty();
    if (!link->writing) return;
    link->being_sent = std::exchange(link->unsent, {});
    asio::async_write(link->stream, asio::buffer(link->being_sent),
                      step(link, [this, link](std::size_t /*count*/) { write(link); }));
  }

  Loop& loop_;
  Log& log_;
  Events events_;
  asio::ssl::context tls_;
  Resolver resolver_{loop_.asio_state().io};
  std::list<Acceptor> acceptors_;
  std::vector<Acceptor*> paused_;
  Timer resume_timer_{loop_.timers(), [this] {
                        for (Acceptor* const acceptor : std::exchange(paused_, {})) accept(*acceptor);
                      }};
  std::map<Id, LinkPtr> links_;
  std::set<Id> strangers_;  ///< Those that have come in, and have not shown the certificate yet.
  Id last_id_ = 0;
};

PrivateLinks::PrivateLinks(Loop& loop, Log& log, const Endpoint& endpoint, const std::string& pem,
                           Events events)
    : impl_(std::make_unique<Impl>(loop, log, endpoint, pem, std::move(events))) {}

PrivateLinks::~PrivateLinks() = default;

const Endpoint& PrivateLinks::endpoint() const {
  return impl_->endpoint;
}

PrivateLinks::Id PrivateLinks::dial(const Endpoint& to) {
  return impl_->dial(to);
}

void PrivateLinks::send(Id id, std::string_view bytes) {
  impl_->send(id, bytes);
}

void PrivateLinks::close(Id id, const std::string& cause) {
  impl_->close(id, cause);
}

}  // namespace tenwide::net
