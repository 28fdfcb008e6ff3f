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
#include "server/app/cluster_member.hpp"
#include "server/app/metrics.hpp"
#include "server/app/reload.hpp"
#include "server/app/server_port.hpp"
#include "server/app/wall_clock.hpp"
#include "server/gateway/hall_bridge.hpp"
#include "server/gateway/protocol_detector.hpp"
#include "server/store/worker.hpp"
#include "server/web/http.hpp"

namespace tenwide::app {
namespace {

/// Lets the loop read what was sent just before the stop, such as the resignation of a closing window.
constexpr Millis kStopDelay = 20;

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
        cluster_(config.database.empty() ? nullptr : std::make_unique<ClusterMember>(loop_, log_, config_)),
        bridge_(loop_, hall_, traffic_, config.sockets),
        hall_(*this, config.hall, config.name, modes::built_in(), cluster_.get()),
        routes_(*this, {}) {
    if (cluster_) config_.cluster_certificate = cluster_->certificate();
    apply_settings();
    // First, because the store's lock is what makes the folder ours.
    store::Store store(config.location(),
                       {.retention = config.retention,
                        .node = cluster_ ? cluster_->node() : 0,
                        .log = [this](std::string_view line) { log_.write(net::LogLevel::Warning, line); },
                        .committed = [this](auto time) { monitor_.committed(time); },
                        .note = [this](std::string_view line) { log(line); }});
    port_.emplace(loop_, log_, traffic_, config_,
                  [this](net::Transport& transport, std::optional<net::Rejection> rejection) {
                    return std::make_unique<gateway::ProtocolDetector>(transport, protocols_, rejection);
                  });
    if (cluster_) cluster_->listen(hall_, bridge_);
    // The embedded server, which has no TLS, has no link to give either.
    if (config_.tls) store.record_link(port_->page_url());
    const store::CommunityState community = store.community();
    const std::vector<store::Progress> unfinished = store.unfinished();
    store_.emplace(std::move(store), [this](std::vector<store::StoreResponse> responses) {
      loop_.post([this, responses = std::move(responses)] { take(responses); });
    });
    take({community});
    restore(unfinished);
    if (!cluster_) return;
    cluster_->join(hall_, bridge_, port_->address(),
                   {.leave_port = [this] { port_->stop_accepting(); },
                    // The link that commands print may have been that node's.
                    .other_node_gone = [this] { store_->record_link(port_->page_url()); }});
  }

  [[nodiscard]] const ServerPort& port() const { return *port_; }
  [[nodiscard]] const std::optional<std::string>& fault() const { return fault_; }

  std::size_t peers() {
    const auto count = std::make_shared<std::promise<std::size_t>>();
    std::future<std::size_t> answer = count->get_future();
    loop_.post([this, count] { count->set_value(hall_.metrics().peers); });
    return answer.wait_for(std::chrono::seconds(1)) == std::future_status::ready ? answer.get() : 0;
  }

  void take_signals(ConfigSource source) {
    log_overridden_keys(source, log_);
    for (const int number : {SIGTERM, SIGINT}) loop_.on_signal(number, [this] { stop(); });
    loop_.on_signal(SIGHUP, [this, source = std::move(source)] { reload_from(source); });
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
  bool is_behind(hall::PeerId peer) override { return bridge_.is_behind(peer); }
  void ask_store(store::Request request) override { store_->ask(std::move(request)); }
  void ask_bot(hall::BotQuestion question) override { bots_.ask(std::move(question)); }

  std::string random_bytes(std::size_t count) override { return dependencies_.random_bytes(count); }

  void log(std::string_view line) override { log_.write(net::LogLevel::Info, line); }
  void drained() override { stop(); }

  std::string share_url() override { return port_->share_url(); }
  std::int64_t unix_time() override { return wall_clock_ms(); }

  [[nodiscard]] pb::Games live_games(std::size_t offset, std::size_t most) const override {
    return hall_.live_games(offset, most);
  }
  [[nodiscard]] pb::Rooms live_rooms(std::size_t offset, std::size_t most) const override {
    return hall_.live_rooms(offset, most);
  }
  [[nodiscard]] std::optional<store::GameSummary> live_game(const std::string& game_id) const override {
    return hall_.live_game(game_id);
  }
  [[nodiscard]] std::span<const pb::Season> seasons() const override { return hall_.seasons(); }
  [[nodiscard]] bool bans(const ip::IpAddress& address) const override { return hall_.bans(address); }
  [[nodiscard]] hall::HallStatus status() const override { return hall_.status(); }
  [[nodiscard]] std::vector<web::Metric> metrics() const override {
    return monitor_.metrics({hall_.metrics(), traffic_, bridge_.refusals(), config_.data,
                             port_->certificate_expires_at(), last_reload_complete_});
  }

 private:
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
    const std::string opened =
        cluster_ ? store::without_password(config_.database)
                 : fmt::format("{}; unfinished games: {}", config_.data.string(), unfinished.size());
    log_.write(net::LogLevel::Info, fmt::format("tenwide-server {} has opened {}", TENWIDE_VERSION, opened));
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

  /// To the parts that are there from the start.
  void apply_settings() {
    hall_.configure(config_.hall, hall_settings(config_), loop_.now());
    bridge_.configure(config_.sockets,
                      {config_.unencrypted, config_.unencrypted_browsers, config_.public_url});
    routes_.configure({config_.site, config_.metrics});
    monitor_.sample_lateness(config_.metrics != net::AccessScope::Nowhere);
  }

  void reload_from(const ConfigSource& source) {
    if (stopped_) return;
    Reloaded next = reload(config_, source, log_);
    config_ = std::move(next.config);
    last_reload_complete_ = next.complete;
    port_->reconfigure();
    if (next.identity) port_->use_identity(std::move(*next.identity));
    store_->set_retention(config_.retention);
    store_->record_link(port_->page_url());
    apply_settings();
    bridge_.flush();
  }

  void shut_down() {
    stopped_ = true;
    if (cluster_) cluster_->stop();
    store_->hold();
    loop_.attempt([this] { bridge_.shut_down(); });
    loop_.attempt([this] { port_->shut_down([this] { loop_.stop(); }); });
    stored_ = store_->stop();
    if (cluster_) cluster_->leave();
  }

  Config config_;
  Dependencies dependencies_;
  net::Traffic traffic_;
  net::Loop loop_;
  net::Log log_;
  std::unique_ptr<ClusterMember> cluster_;
  gateway::HallBridge bridge_;
  hall::Hall hall_;
  web::Routes routes_;
  Monitor monitor_{loop_, hall_};
  gateway::PortProtocols protocols_{
      .game =
          [this](net::Transport& transport) {
            return bridge_.open(transport, {transport.remote(), transport.encrypted()});
          },
      .http =
          [this](net::Transport& transport) { return web::open_http(loop_, transport, routes_, bridge_); },
      .names = bridge_.names(),
      .refused = [this](pb::Refusal::Code code) { bridge_.count_refusal(code); }};
  std::optional<ServerPort> port_;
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
  bool last_reload_complete_ = true;
  std::optional<std::string> fault_;
};

Server::Server(const Config& config, const Dependencies& dependencies)
    : impl_(std::make_unique<Impl>(config, dependencies)) {}

Server::~Server() = default;

const wire::Address& Server::address() const {
  return impl_->port().address();
}

const std::string& Server::fingerprint() const {
  return impl_->port().fingerprint();
}

std::string Server::share_message() const {
  return impl_->port().share_message();
}

std::size_t Server::peers() const {
  return impl_->peers();
}

void Server::take_signals(ConfigSource source) {
  impl_->take_signals(std::move(source));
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
