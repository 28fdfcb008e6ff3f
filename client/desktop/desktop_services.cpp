#include "client/desktop/desktop_services.hpp"

#include <fmt/format.h>

#include <chrono>
#include <ctime>
#include <random>
#include <thread>

#include "client/desktop/thread_job.hpp"
#include "client/native/network.hpp"
#include "client/ui/screens/app.hpp"

namespace tenwide::ui {

Millis DesktopSystem::now() const {
  return client::steady_now();
}

rules::Seed DesktopSystem::random_seed() {
  std::random_device entropy;
  return {entropy(), entropy()};
}

locale::Language DesktopSystem::language() const {
  return locale::system_language();
}

std::string DesktopSystem::date_text(std::int64_t unix_ms) const {
  const std::time_t seconds = unix_ms / 1000;
  std::tm local{};
  localtime_r(&seconds, &local);
  return fmt::format("{}-{:02}-{:02}", local.tm_year + 1900, local.tm_mon + 1, local.tm_mday);
}

std::unique_ptr<Job<std::optional<bot::Move>>> ThreadHintFinder::find(const rules::Board& board) {
  return start_job([board] { return bot::choose_move(bot::Level::Master, board); });
}

DesktopServices::~DesktopServices() {
  client::finish_sending();
}

void wait_for_work(App& app) {
  if (client::Session* session = app.context().server.session()) {
    client::wait_for(*session, app.idle_time());
  } else {
    std::this_thread::sleep_for(std::chrono::milliseconds(app.idle_time()));
  }
}

}  // namespace tenwide::ui
