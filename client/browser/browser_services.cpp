#include "client/browser/browser_services.hpp"

#include <algorithm>
#include <functional>

#include "client/browser/host.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/load_replay.hpp"
#include "common/replay/file.hpp"

namespace tenwide::browser {
namespace {

/// There are no threads, so the work holds up one frame. It waits for the frame that says so to be shown.
template <typename Value>
class DeferredJob : public ui::Job<Value> {
 public:
  explicit DeferredJob(std::function<Value()> work) : work_(std::move(work)) {}

  std::optional<Value> poll() override {
    if (host::clock() < starts_at_) return std::nullopt;
    return std::optional<Value>(std::in_place, work_());
  }

 private:
  static constexpr double kDelay = 40;

  std::function<Value()> work_;
  double starts_at_ = host::clock() + kDelay;
};

class PickJob : public ui::Job<ui::PickedFile> {
 public:
  std::optional<ui::PickedFile> poll() override {
    switch (host::poll_pick()) {
      case host::Pick::Waiting: break;
      case host::Pick::Bytes: return host::take_string();
      case host::Pick::Cancelled: return ui::NoFilePicked{};
      case host::Pick::Unreadable: return ui::ServiceError{ui::tr("The browser could not read that file.")};
    }
    return std::nullopt;
  }
};

}  // namespace

Millis BrowserSystem::now() const {
  return time_of(host::clock());
}

Millis BrowserSystem::time_of(double time_stamp) const {
  return latest_ = std::max(latest_, static_cast<Millis>(std::min(time_stamp, host::clock())));
}

rules::Seed BrowserSystem::random_seed() {
  rules::Seed seed;
  host::random_bytes(&seed, sizeof seed);
  return seed;
}

std::string BrowserSystem::date_text(std::int64_t unix_ms) const {
  host::local_date(static_cast<double>(unix_ms));
  return host::take_string();
}

ui::QrCode BrowserSystem::qr_code(const std::string& link) const {
  const int side = host::qr_code(link);
  return {side, host::take_string()};
}

ui::OrError<std::string> ReplayDownloads::save_as(const std::string& file_name, const std::string& bytes) {
  host::download(file_name, bytes);
  return file_name;
}

std::unique_ptr<ui::Job<ui::LoadedReplay>> ReplayDownloads::load_bytes(std::string bytes) {
  return std::make_unique<DeferredJob<ui::LoadedReplay>>(
      [bytes = std::move(bytes)] { return ui::load_replay(bytes); });
}

std::unique_ptr<ui::Job<std::optional<bot::Move>>> InlineHintFinder::find(const rules::Board& board) {
  return std::make_unique<DeferredJob<std::optional<bot::Move>>>(
      [board] { return bot::choose_move(bot::Level::Master, board); });
}

std::string PlayPage::home_url() const {
  host::home_url();
  return host::take_string();
}

void PlayPage::go_home() {
  host::go_home();
}

std::unique_ptr<ui::Job<ui::PickedFile>> PlayPage::pick_file(std::string_view extension,
                                                             std::size_t most_bytes) {
  host::pick_file(extension, most_bytes);
  return std::make_unique<PickJob>();
}

}  // namespace tenwide::browser
