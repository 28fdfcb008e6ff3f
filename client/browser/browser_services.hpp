#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "client/browser/page_server.hpp"
#include "client/browser/stored_settings.hpp"
#include "client/ui/services.hpp"

namespace tenwide::browser {

class BrowserSystem : public ui::System {
 public:
  explicit BrowserSystem(locale::Language language) : language_(language) {}

  [[nodiscard]] Millis now() const override;
  rules::Seed random_seed() override;
  [[nodiscard]] locale::Language language() const override { return language_; }
  [[nodiscard]] std::string date_text(std::int64_t unix_ms) const override;
  [[nodiscard]] ui::QrCode qr_code(const std::string& link) const override;

  /// The time at which an event counts: when it happened, but not before anything that the game has done.
  /// So a key meets the board that the player saw, however late the browser hands it over.
  Millis time_of(double time_stamp) const;

 private:
  locale::Language language_;
  mutable Millis latest_ = 0;
};

class ReplayDownloads : public ui::ReplayStore {
 public:
  ui::OrError<std::string> save_as(const std::string& file_name, const std::string& bytes) override;
  std::unique_ptr<ui::Job<ui::LoadedReplay>> load_bytes(std::string bytes) override;
};

class InlineHintFinder : public ui::HintFinder {
 public:
  std::unique_ptr<ui::Job<std::optional<bot::Move>>> find(const rules::Board& board) override;
};

class PlayPage : public ui::WebPage {
 public:
  [[nodiscard]] std::string home_url() const override;
  void go_home() override;
  std::unique_ptr<ui::Job<ui::PickedFile>> pick_file(std::string_view extension,
                                                     std::size_t most_bytes) override;
};

struct BrowserServices {
  BrowserServices(locale::Language language, client::Settings defaults)
      : system(language), settings(std::move(defaults)) {}

  ui::Services all() { return {system, settings, server, nullptr, replays, hints, nullptr, &page}; }

  BrowserSystem system;
  StoredSettings settings;
  PageServer server;
  ReplayDownloads replays;
  InlineHintFinder hints;
  PlayPage page;
};

}  // namespace tenwide::browser
