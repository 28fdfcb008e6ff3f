#pragma once

#include <memory>
#include <optional>
#include <thread>
#include <utility>

#include "client/desktop/desktop_services.hpp"
#include "tests/client/ui/explore/world.hpp"

namespace tenwide::explore {

enum class Offline {
  Simulated,
  Embedded,  ///< The real server, with its threads and sockets, and so on the real clock.
};

/// Waits for a job's thread at once, and gives the result at the second poll, so that a seed repeats.
template <typename Value>
std::unique_ptr<ui::Job<Value>> with_fixed_delay(std::unique_ptr<ui::Job<Value>> job) {
  struct Delayed : ui::Job<Value> {
    std::optional<Value> poll() override {
      if (!std::exchange(polled, true)) return std::nullopt;
      return std::move(result);
    }
    std::optional<Value> result;
    bool polled = false;
  };
  auto delayed = std::make_unique<Delayed>();
  while (!(delayed->result = job->poll())) std::this_thread::yield();
  return delayed;
}

/// The desktop's services, with a World's clock, dice and network in place of the machine's.
class SimulatedServices {
 public:
  SimulatedServices(World& world, Offline offline)
      : offline_(offline), system_(world), remote_servers_(world, hosting_), local_server_(world) {}

  ui::Services all() {
    const bool real = offline_ == Offline::Embedded;
    return {.system = real ? desktop_.system : system_,
            .settings = desktop_.settings,
            .remote_servers = remote_servers_,
            .local_server = real ? &desktop_.local_server : &local_server_,
            .replays = replays_,
            .hints = hints_,
            .replay_folders = &replays_,
            .hosting = &hosting_};
  }
  [[nodiscard]] Millis now() const {
    return offline_ == Offline::Embedded ? desktop_.system.now() : system_.now();
  }

 private:
  struct WorldSystem : ui::DesktopSystem {
    explicit WorldSystem(World& simulated) : world(simulated) {}
    [[nodiscard]] Millis now() const override { return world.now(); }
    rules::Seed random_seed() override { return {static_cast<std::uint64_t>(world.dice.below(1 << 30)), 1}; }
    World& world;
  };

  struct DelayedReplays : ui::ReplayFiles {
    [[nodiscard]] std::unique_ptr<ui::Job<std::vector<ui::StoredReplay>>> list() const override {
      return with_fixed_delay(ReplayFiles::list());
    }
    std::unique_ptr<ui::Job<ui::LoadedReplay>> load_file(const std::string& path) override {
      return with_fixed_delay(ReplayFiles::load_file(path));
    }
    std::unique_ptr<ui::Job<ui::LoadedReplay>> load_bytes(std::string bytes) override {
      return with_fixed_delay(ReplayFiles::load_bytes(std::move(bytes)));
    }
  };

  struct DelayedHints : ui::ThreadHintFinder {
    std::unique_ptr<ui::Job<std::optional<bot::Move>>> find(const rules::Board& board) override {
      return with_fixed_delay(ThreadHintFinder::find(board));
    }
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
  WorldSystem system_;
  DelayedReplays replays_;
  DelayedHints hints_;
  WorldHosting hosting_;
  WorldRemoteServers remote_servers_;
  WorldLocalServer local_server_;
};

}  // namespace tenwide::explore
