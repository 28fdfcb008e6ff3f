#include "server/app/lan_server.hpp"

#include <fmt/format.h>

#include <atomic>
#include <stdexcept>
#include <thread>

#include "common/files/files.hpp"
#include "common/files/toml_reader.hpp"
#include "server/app/server.hpp"
#include "server/net/listener.hpp"
#include "server/net/own_address.hpp"
#include "server/store/admin.hpp"
#include "server/store/held_names.hpp"

namespace tenwide::app {
namespace {

/// A browser keeps a guest's name under the address and the port, so the port should stay the same.
constexpr const char* kPortFile = "port.toml";

std::optional<std::uint16_t> remembered_port(const std::filesystem::path& folder) {
  if (std::error_code absent; !std::filesystem::exists(folder / kPortFile, absent)) return std::nullopt;
  files::TomlReader file(folder / kPortFile);
  const auto port = file.integer("port", 1, UINT16_MAX);
  file.reject_unknown_keys();
  return port ? std::optional(static_cast<std::uint16_t>(*port)) : std::nullopt;
}

Config lan_config(const LanServer::Options& options, std::uint16_t port) {
  Config config{.listen = {options.listen, port},
                .data = options.folder,
                .name = options.name,
                .log_level = net::LogLevel::Off,
                .admitted = net::AccessScope::Lan,
                .site = net::AccessScope::Lan,
                .metrics = net::AccessScope::Nowhere};
  // The window needs descriptors too.
  config.sockets.connections = 512;
  return config;
}

}  // namespace

class LanServer::Impl {
 public:
  explicit Impl(const Options& options) : folder(options.folder) {
    const auto remembered = remembered_port(folder);
    const std::uint16_t wanted = remembered.value_or(wire::kDefaultPort);
    listen_from(options, wanted);
    const std::uint16_t port = server->address().port;
    if (port != wanted) taken_port = wanted;
    if (port != remembered) {
      files::replace_atomically(folder / kPortFile,
                                fmt::format("# The port on which Tenwide hosts a game.\nport = {}\n", port));
    }
    thread_ = std::thread([this] {
      server->run();
      ended = true;
    });
  }
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;
  ~Impl() {
    server->stop();
    thread_.join();
  }

  std::filesystem::path folder;
  std::optional<Server> server;
  std::optional<std::uint16_t> taken_port;
  std::atomic<bool> ended = false;

 private:
  /// On that port or one of the next few, which are easy to allow in a firewall, or else on any.
  void listen_from(const Options& options, std::uint16_t first) {
    constexpr int kPortsTried = 10;
    for (int port = first; !server; ++port) {
      const bool any = port == first + kPortsTried || port > UINT16_MAX;
      try {
        server.emplace(lan_config(options, static_cast<std::uint16_t>(any ? 0 : port)));
      } catch (const net::ListenError& fault) {
        if (any || !fault.port_taken()) throw;
      } catch (const store::StoreError& fault) {
        if (fault.fault() != store::StoreFault::InUse) throw;
        throw std::runtime_error("another window is hosting a game already");
      }
    }
  }

  std::thread thread_;
};

LanServer::LanServer(const Options& options) : impl_(std::make_unique<Impl>(options)) {}

LanServer::~LanServer() = default;

std::filesystem::path LanServer::default_folder() {
  return files::data_folder() / "hosted";
}

std::uint16_t LanServer::port() const {
  return impl_->server->address().port;
}

const std::string& LanServer::fingerprint() const {
  return impl_->server->fingerprint();
}

std::optional<std::uint16_t> LanServer::taken_port() const {
  return impl_->taken_port;
}

std::vector<std::string> LanServer::hosts() const {
  std::vector<std::string> hosts;
  for (const net::OwnAddress& address : net::addresses_served_by(impl_->server->address().host)) {
    if (address.neighbour.lan) hosts.push_back(address.host);
  }
  return hosts;
}

std::size_t LanServer::peers() const {
  return impl_->ended ? 0 : impl_->server->peers();
}

std::optional<std::string> LanServer::fault() const {
  if (!impl_->ended) return std::nullopt;
  return impl_->server->fault().value_or("the server has stopped");
}

std::vector<text::Name> LanServer::names() const {
  return store::held_names(impl_->folder, kMostNames);
}

void LanServer::release(const text::Name& name) {
  store::release(impl_->folder, name);
}

}  // namespace tenwide::app
