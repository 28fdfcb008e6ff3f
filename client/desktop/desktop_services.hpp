#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "client/desktop/desktop_hosting.hpp"
#include "client/desktop/desktop_servers.hpp"
#include "client/desktop/replay_files.hpp"
#include "client/native/settings.hpp"
#include "client/ui/services.hpp"

namespace tenwide::ui {

class App;

class DesktopSystem : public System {
 public:
  [[nodiscard]] Millis now() const override;
  rules::Seed random_seed() override;
  [[nodiscard]] locale::Language language() const override;
  [[nodiscard]] std::string date_text(std::int64_t unix_ms) const override;
  [[nodiscard]] QrCode qr_code(const std::string& link) const override;
};

class ThreadHintFinder : public HintFinder {
 public:
  std::unique_ptr<Job<std::optional<bot::Move>>> find(const rules::Board& board) override;
};

/// All the services, on the user's own folders. Making it reads the settings file.
struct DesktopServices {
  DesktopServices() = default;
  DesktopServices(const DesktopServices&) = delete;
  DesktopServices& operator=(const DesktopServices&) = delete;
  /// Lets closed transports send their last messages, and then stops the servers.
  ~DesktopServices();

  Services all() {
    return {system, settings, remote_servers, &local_server, replays, hints, &replays, nullptr, &hosting};
  }

  DesktopSystem system;
  client::SettingsFile settings;
  DesktopHosting hosting;
  DesktopRemoteServers remote_servers{hosting};
  DesktopLocalServer local_server;
  ReplayFiles replays;
  ThreadHintFinder hints;
};

/// Blocks for the App's idle time, or until its server has sent something.
void wait_for_work(App& app);

}  // namespace tenwide::ui
