#include "client/desktop/replay_files.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <utility>

#include "client/desktop/thread_job.hpp"
#include "client/ui/screens/load_replay.hpp"
#include "common/files/files.hpp"
#include "common/replay/file.hpp"

namespace tenwide::ui {
namespace {

namespace fs = std::filesystem;

fs::path replay_folder() {
  return files::data_folder() / "replays";
}

}  // namespace

std::vector<StoredReplay> ReplayFiles::list() const {
  std::vector<std::pair<fs::file_time_type, fs::path>> found;
  std::error_code error;
  for (const fs::path& folder :
       {replay_folder(), files::home_folder() / "Downloads", fs::current_path(error)}) {
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
         entry.increment(error)) {
      if (entry->path().extension() == replay::kFileExtension)
        found.emplace_back(entry->last_write_time(error), *entry);
    }
  }
  std::ranges::sort(found, std::greater());
  std::vector<StoredReplay> replays;
  for (const auto& [time, path] : found) {
    // The current folder may be one of the other two.
    if (replays.empty() || replays.back().path != path)
      replays.push_back({path, path.stem(), path.parent_path()});
  }
  return replays;
}

std::string ReplayFiles::expand_path(const std::string& typed) const {
  // With the dot, `-` is a file and not standard input.
  return typed.starts_with("~/") ? files::home_folder() / typed.substr(2) : fs::path(".") / typed;
}

OrError<std::string> ReplayFiles::save(const std::string& game_id, const std::string& bytes) {
  const fs::path file = replay_folder() / (game_id + std::string(replay::kFileExtension));
  try {
    files::replace_atomically(file, bytes);
    return file.string();
  } catch (const files::FileError& error) {
    return ServiceError{error.what()};
  }
}

std::unique_ptr<Job<LoadedReplay>> ReplayFiles::load_file(const std::string& path) {
  return start_job([path]() -> LoadedReplay {
    try {
      return load_replay(files::read_bytes(path, replay::kMaxFileBytes));
    } catch (const files::FileError& error) {
      return ServiceError{error.what()};
    }
  });
}

std::unique_ptr<Job<LoadedReplay>> ReplayFiles::load_bytes(std::string bytes) {
  return start_job([bytes = std::move(bytes)] { return load_replay(bytes); });
}

}  // namespace tenwide::ui
