#pragma once

#include <memory>
#include <string>
#include <vector>

#include "client/ui/services.hpp"

namespace tenwide::ui {

/// Saves replays in the user's data folder. Lists those in it, in Downloads and in the current folder.
class ReplayFiles : public ReplayStore, public ReplayFolders {
 public:
  [[nodiscard]] std::unique_ptr<Job<std::vector<StoredReplay>>> list() const override;
  [[nodiscard]] std::string expand_path(const std::string& typed) const override;
  OrError<std::string> save_as(const std::string& file_name, const std::string& bytes) override;
  std::unique_ptr<Job<LoadedReplay>> load_file(const std::string& path) override;
  std::unique_ptr<Job<LoadedReplay>> load_bytes(std::string bytes) override;
};

}  // namespace tenwide::ui
