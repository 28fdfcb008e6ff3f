#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "client/ui/screens/load_replay.hpp"
#include "client/ui/services.hpp"

namespace tenwide::ui {

/// Stands for the browser around the game.
class FakeWebPage : public WebPage, public ReplayStore {
 public:
  /// The desktop's services, less those that a browser lacks.
  Services in_place_of(const Services& desktop) {
    return {.system = desktop.system,
            .settings = desktop.settings,
            .remote_servers = desktop.remote_servers,
            .local_server = nullptr,
            .replays = *this,
            .hints = desktop.hints,
            .web_page = this};
  }

  [[nodiscard]] std::string home_url() const override { return "https://example.org/games/"; }
  void go_home() override { went_home = true; }
  std::unique_ptr<Job<PickedFile>> pick_file(std::string_view /*extension*/, std::size_t /*most*/) override {
    return std::make_unique<Picking>(picked);
  }

  OrError<std::string> save_as(const std::string& file_name, const std::string& bytes) override {
    downloads[file_name] = bytes;
    return file_name;
  }
  std::unique_ptr<Job<LoadedReplay>> load_bytes(std::string bytes) override {
    return std::make_unique<Loading>(std::move(bytes));
  }

  std::optional<PickedFile> picked;  ///< With nothing, the file dialog never answers.
  std::map<std::string, std::string> downloads;
  bool went_home = false;

 private:
  struct Picking : Job<PickedFile> {
    explicit Picking(const std::optional<PickedFile>& answer) : picked(answer) {}
    std::optional<PickedFile> poll() override { return picked; }
    std::optional<PickedFile> picked;
  };

  struct Loading : Job<LoadedReplay> {
    explicit Loading(std::string file) : bytes(std::move(file)) {}
    std::optional<LoadedReplay> poll() override { return load_replay(bytes); }
    std::string bytes;
  };
};

}  // namespace tenwide::ui
