#pragma once

#include <memory>
#include <optional>

#include "client/desktop/desktop_services.hpp"
#include "tests/client/ui/explore/world.hpp"

namespace tenwide::explore {

enum class Offline {
  Simulated,
  Embedded,  ///< The real server, with its threads and sockets, and so on the real clock.
};

/// The desktop's services, with a World's clock and network in place of the machine's.
class SimulatedServices {
 public:
  SimulatedServices(World& world, Offline offline)
      : offline_(offline), clock_(world), remote_servers_(world, hosting_), local_server_(world) {}

  ui::Services all() {
    const bool real = offline_ == Offline::Embedded;
    return {.system = real ? desktop_.system : clock_,
            .settings = desktop_.settings,
            .remote_servers = remote_servers_,
            .local_server = real ? &desktop_.local_server : &local_server_,
            .replays = desktop_.replays,
            .hints = desktop_.hints,
            .replay_folders = &desktop_.replays,
            .hosting = &hosting_};
  }
  [[nodiscard]] Millis now() const {
    return offline_ == Offline::Embedded ? desktop_.system.now() : clock_.now();
  }

 private:
  struct WorldClock : ui::DesktopSystem {
    explicit WorldClock(World& simulated) : world(simulated) {}
    [[nodiscard]] Millis now() const override { return world.now(); }
    World& world;
  };

  /// Passes the World's server off as the hosted one, with its crowd for guests.
  struct WorldHosting : ui::Hosting {
    std::optional<ui::ServiceError> start(const std::string& /*server_name*/) override {
      started = true;
      return std::nullopt;
    }
    void stop() override { started = false; }
    [[nodiscard]] std::optional<wire::Address> own_address() const override {
      return started ? wire::parse_address(World::kAddress) : std::nullopt;
    }
    [[nodiscard]] ui::HostingStatus status() const override {
      return {.addresses = {{"192.168.1.5"}}, .peers = 3};
    }
    [[nodiscard]] ui::OrError<std::vector<text::Name>> names() const override {
      return std::vector{text::parse_name(Crowd::kSoloist).value(), text::parse_name("Hana").value()};
    }
    std::optional<ui::ServiceError> release(const text::Name& /*name*/) override { return std::nullopt; }
    bool started = false;
  };

  struct WorldRemoteServers : ui::DesktopRemoteServers {
    WorldRemoteServers(World& simulated, const ui::Hosting& hosting)
        : DesktopRemoteServers(hosting), world(simulated) {}
    ui::OrError<std::unique_ptr<client::Transport>> make_transport(const wire::Address& address,
                                                                   bool /*require_trusted*/) override {
      return world.transport_to(address);
    }
    World& world;
  };

  struct WorldLocalServer : ui::DesktopLocalServer {
    explicit WorldLocalServer(World& simulated) : world(simulated) {}
    ui::OrError<std::unique_ptr<client::Transport>> make_transport() override {
      return world.transport_to(std::nullopt);
    }
    std::unique_ptr<client::Transport> begin_glance() override { return nullptr; }
    World& world;
  };

  Offline offline_;
  ui::DesktopServices desktop_;
  WorldClock clock_;
  WorldHosting hosting_;
  WorldRemoteServers remote_servers_;
  WorldLocalServer local_server_;
};

}  // namespace tenwide::explore
