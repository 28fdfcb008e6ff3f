#include "server/app/server.hpp"

#include <fmt/format.h>
#include <sys/random.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <future>
#include <system_error>
#include <utility>

#include "common/text/unicode.hpp"
#include "server/app/bot_thread.hpp"
#include "server/app/metrics.hpp"
#include "server/app/share_link.hpp"
#include "server/gateway/hall_bridge.hpp"
#include "server/gateway/protocol_detector.hpp"
#include "server/net/certificate.hpp"
#include "server/net/listener.hpp"
#include "server/store/worker.hpp"
#include "server/web/http.hpp"

namespace tenwide::app {
namespace {

constexpr std::string_view kSelfSignedName = "certificate.pem";
/// Lets the loop read what was sent just before the stop, such as the resignation of a closing window.
constexpr Millis kStopDelay = 20;

net::TlsIdentity identity_from(const Config& config) {
  if (!config.certificate.empty())
    return {config.certificate, config.key.empty() ? config.certificate : config.key};
  const std::filesystem::path file = config.data / kSelfSignedName;
  return {file, file};
}

hall::HallSettings hall_settings(const Config& config) {
  return {config.name, config.motd, config.is_private, config.chat, config.public_url};
}

}  // namespace

std::string system_random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  if (::getentropy(bytes.data(), count) != 0)
    throw std::system_error(errno, std::generic_category(), "getentropy");
  return bytes;
}

class Server::Impl final : public hall::Host, public web::Backend {
 public:
  Impl(const Config& config, Dependencies dependencies)
      : config_(config),
        dependencies_(std::move(dependencies)),
        log_(loop_, config.log_level),
        bridge_(loop_, hall_, traffic_, config.sockets, {config.unencrypted, config.unencrypted_browsers}),
        hall_(*this, config.hall, config.name),
        routes_(*this, {config.site, config.metrics}) {
    hall_.configure(config.hall, hall_settings(config), loop_.now());
    // First, because the store's lock is what makes the folder ours.
    store::Store store(config.data, {.retention = config.retention, .log = [this](std::string_view line) {
                                       log_.write(net::LogLevel::Warning, line);
                                     }});
    listen();
    const std::vector<store::Progress> unfinished = store.unfinished();
    store_.emplace(std::move(store), [this](std::vector<store::StoreResponse> responses) {
      loop_.post([this, responses = std::move(responses)] { take(responses); });
    });
    restore(unfinished);
  }

  [[nodiscard]] const wire::Address& address() const { return address_; }
  [[nodiscard]] const std::string& fingerprint() const { return fingerprint_; }
  [[nodiscard]] const std::optional<std::string>& fault() const { return fault_; }
  [[nodiscard]] std::string share_message() const { return app::share_message(config_, whereabouts()); }

  std::size_t peers() {
    const auto count = std::make_shared<std::promise<std::size_t>>();
    std::future<std::size_t> answer = count->get_future();
    loop_.post([this, count] { count->set_value(hall_.metrics().peers); });
    return answer.wait_for(std::chrono::seconds(1)) == std::future_status::ready ? answer.get() : 0;
  }

  void take_signals() {
    for (const int number : {SIGTERM, SIGINT}) loop_.on_signal(number, [this] { stop(); });
    loop_.on_signal(SIGHUP, [this] { reload_certificate(); });
  }

  bool run() {
    while (!serve()) stop();
    log_.write(stored_ ? net::LogLevel::Info : net::LogLevel::Error,
               stored_ ? "stopped" : "stopped, but some games could not be stored");
    return stored_ && !fault_;
  }

  void stop() {
    loop_.post([this] {
      if (!stopped_) stop_timer_.set_if_idle(loop_.now() + kStopDelay);
    });
  }

  void send(hall::PeerId peer, const hall::Frames& frames, hall::Slot slot) override {
    bridge_.send(peer, frames, slot);
  }
  void close(hall::PeerId peer, std::string_view reason) override { bridge_.close(peer, reason); }
  Millis silent_for(hall::PeerId peer) override { return bridge_.silent_for(peer); }
  void ask_store(store::Request request) override { store_->ask(std::move(request)); }
  void ask_bot(hall::BotQuestion question) override { bots_.ask(std::move(question)); }

  std::string random_bytes(std::size_t count) override { return dependencies_.random_bytes(count); }

  void log(std::string_view line) override { log_.write(net::LogLevel::Info, line); }
  void drained() override { stop(); }

  std::string share_url() override {
    // Addresses change with the Wi-Fi, but listing them is too slow to do for every connection.
    constexpr Millis kFreshFor = 2000;
    if (loop_.now() >= share_url_until_) {
      share_url_ = app::share_url(config_, whereabouts());
      share_url_until_ = loop_.now() + kFreshFor;
    }
    return share_url_;
  }

  std::int64_t unix_time() override {
    return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  }

  [[nodiscard]] pb::Games live_games(std::size_t offset, std::size_t most) const override {
    return hall_.live_games(offset, most);
  }
  [[nodiscard]] pb::Rooms live_rooms(std::size_t offset, std::size_t most) const override {
    return hall_.live_rooms(offset, most);
  }
  [[nodiscard]] std::optional<store::GameSummary> live_game(const std::string& game_id) const override {
    return hall_.live_game(game_id);
  }
  [[nodiscard]] std::string server_name() const override { return config_.name; }
  [[nodiscard]] bool storage_failing() const override { return hall_.metrics().storage_failing; }
  [[nodiscard]] std::vector<web::Metric> metrics() const override {
    return metrics_of(hall_.metrics(), traffic_, bridge_.lateness());
  }

 private:
  [[nodiscard]] Whereabouts whereabouts() const {
    return {net::addresses_served_by(address_.host), address_.port, certified_host_,
            web::has_browser_game(web::site_files())};
  }

  /// Returns false if an exception ended it early.
  bool serve() {
    try {
      loop_.run();
      return true;
    } catch (...) {
      const std::string text = net::text_of(std::current_exception());
      log_.write(net::LogLevel::Error, "internal error; stopping: " + text);
      if (!fault_) fault_ = text;
      return false;
    }
  }

  void listen() try {
    std::optional<net::TlsIdentity> identity;
    if (config_.tls) {
      if (config_.certificate.empty()) net::ensure_self_signed(config_.data / kSelfSignedName);
      identity = identity_from(config_);
      fingerprint_ = identity->fingerprint();
      if (!config_.certificate.empty()) certified_host_ = identity->host_name();
    }
    listener_.emplace(loop_, log_, traffic_, config_.sockets,
                      net::Endpoint{config_.listen.host, config_.listen.port},
                      [this](net::Transport& transport, std::optional<net::Rejection> rejection) {
                        return std::make_unique<gateway::ProtocolDetector>(transport, protocols_, rejection);
                      });
    listener_->admit_only(config_.admitted);
    if (identity) listener_->use_identity(std::move(*identity));
    address_ = {listener_->endpoint().host, listener_->endpoint().port};
  } catch (const net::ListenError& fault) {
    throw net::ListenError(fmt::format("cannot listen on {}: {}", config_.listen.to_string(), fault.what()),
                           fault.port_taken());
  }

  void restore(const std::vector<store::Progress>& unfinished) {
    for (const store::Progress& game : unfinished) {
      if (hall_.restore(game, loop_.now())) continue;
      log_.write(
          net::LogLevel::Warning,
          fmt::format("dropping the unfinished game {}: it is damaged, or this server lacks its mode, {}",
                      game.game_id, text::printable(to_string(game.mode))));
      store_->ask(store::Forget{game.game_id});
    }
    bridge_.flush();
    log_.write(net::LogLevel::Info, fmt::format("tenwide-server {} has opened {}; unfinished games: {}",
                                                TENWIDE_VERSION, config_.data.string(), unfinished.size()));
  }

  void take(const std::vector<store::StoreResponse>& responses) {
    if (stopped_) return;
    for (const store::StoreResponse& response : responses) {
      // One by one, since the last checkpoint depends on the hall's hearing what was not stored.
      loop_.attempt([&] {
        if (routes_.store_answered(response)) return;
        hall_.store_answered(response, loop_.now());
        bridge_.flush();
      });
    }
  }

  void take_move(std::uint64_t request_id, const std::vector<rules::Action>& actions) {
    if (stopped_) return;
    hall_.bot_answered(request_id, actions, loop_.now());
    bridge_.flush();
  }

  void reload_certificate() {
    try {
      net::TlsIdentity identity = identity_from(config_);
      log_.write(net::LogLevel::Info,
                 "reloaded the certificate; its fingerprint is " + identity.fingerprint());
      listener_->use_identity(std::move(identity));
    } catch (const std::runtime_error& fault) {
      log_.write(net::LogLevel::Error, fmt::format("keeping the certificate in use: {}", fault.what()));
    }
  }

  void shut_down() {
    stopped_ = true;
    store_->hold();
    loop_.attempt([this] { bridge_.shut_down(); });
    loop_.attempt([this] { listener_->shut_down([this] { loop_.stop(); }); });
    stored_ = store_->stop();
  }

  Config config_;
  Dependencies dependencies_;
  net::Traffic traffic_;
  net::Loop loop_;
  net::Log log_;
  gateway::HallBridge bridge_;
  hall::Hall hall_;
  web::Routes routes_;
  gateway::PortProtocols protocols_{
      .game =
          [this](net::Transport& transport) {
            return bridge_.open(transport, {transport.remote(), transport.encrypted()});
          },
      .http =
          [this](net::Transport& transport) { return web::open_http(loop_, transport, routes_, bridge_); },
      .names = bridge_.names()};
  wire::Address address_;
  std::string fingerprint_;
  std::string certified_host_;
  std::string share_url_;
  Millis share_url_until_ = 0;
  std::optional<net::Listener> listener_;
  std::optional<store::Worker> store_;
  BotThread bots_{
      dependencies_.search,
      [this](std::uint64_t request_id, std::vector<rules::Action> actions) {
        loop_.post([this, request_id, actions = std::move(actions)] { take_move(request_id, actions); });
      },
      [this](const std::exception_ptr& fault) { loop_.raise(fault); }};
  Timer stop_timer_{loop_.timers(), [this] { shut_down(); }};
  bool stopped_ = false;
  bool stored_ = false;
  std::optional<std::string> fault_;
};

Server::Server(const Config& config, const Dependencies& dependencies)
    : impl_(std::make_unique<Impl>(config, dependencies)) {}

Server::~Server() = default;

const wire::Address& Server::address() const {
  return impl_->address();
}

const std::string& Server::fingerprint() const {
  return impl_->fingerprint();
}

std::string Server::share_message() const {
  return impl_->share_message();
}

std::size_t Server::peers() const {
  return impl_->peers();
}

void Server::take_signals() {
  impl_->take_signals();
}

bool Server::run() {
  return impl_->run();
}

const std::optional<std::string>& Server::fault() const {
  return impl_->fault();
}

void Server::stop() {
  impl_->stop();
}

}  // namespace tenwide::app
