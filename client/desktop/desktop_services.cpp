#include "client/desktop/desktop_services.hpp"

#include <fmt/format.h>
#include <qrcodegen.h>

#include <array>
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

QrCode DesktopSystem::qr_code(const std::string& link) const {
  std::array<std::uint8_t, qrcodegen_BUFFER_LEN_MAX> scratch{};
  std::array<std::uint8_t, qrcodegen_BUFFER_LEN_MAX> symbol{};
  // A screen is not smudged as paper is, and the least correction gives the largest modules.
  if (!qrcodegen_encodeText(link.c_str(), scratch.data(), symbol.data(), qrcodegen_Ecc_LOW,
                            qrcodegen_VERSION_MIN, qrcodegen_VERSION_MAX, qrcodegen_Mask_AUTO, true)) {
    return {};
  }
  QrCode code{.side = qrcodegen_getSize(symbol.data())};
  for (int y = 0; y < code.side; ++y) {
    for (int x = 0; x < code.side; ++x) code.modules += qrcodegen_getModule(symbol.data(), x, y) ? '1' : '0';
  }
  return code;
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
