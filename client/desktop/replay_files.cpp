#include "client/desktop/replay_files.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <filesystem>
#include <functional>
#include <set>
#include <utility>

#include "client/desktop/thread_job.hpp"
#include "client/ui/screens/load_replay.hpp"
#include "common/files/files.hpp"
#include "common/replay/file.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

namespace fs = std::filesystem;

fs::path replay_folder() {
  return files::data_folder() / "replays";
}

constexpr std::size_t kLongestTitle = 80;
/// The start of the year 3000. A later date is not one that a calendar can be asked for.
constexpr std::int64_t kLatestDate = 32'503'680'000'000;

void summarise(const pb::Replay& record, StoredReplay& file) {
  const auto& seats = record.seats();
  const auto best =
      std::ranges::min_element(seats, {}, [](const auto& seat) { return seat.standing().place(); });
  const auto game = replay::opening_game(record, static_cast<int>(best - seats.begin()));
  if (!game) {
    file.contents = game.error().fault;
    return;
  }
  const pb::Standing& first = best->standing();
  const auto shares_first_place = [&](const pb::ReplaySeat& seat) {
    const bool same_side = &seat == &*best || (first.team() != 0 && seat.standing().team() == first.team());
    return !same_side && seat.standing().place() == first.place();
  };
  ReplaySummary summary{game.value().board().ruleset, record.seats_size(), first,
                        std::ranges::any_of(seats, shares_first_place)};
  summary.first.set_name(text::printable(first.name(), kLongestTitle));
  if (record.finished_at_ms() > 0 && record.finished_at_ms() < kLatestDate)
    file.date_ms = record.finished_at_ms();
  file.contents = std::move(summary);
}

StoredReplay read_summary(const fs::path& path) {
  StoredReplay file{.path = path, .title = text::printable(path.stem().string(), kLongestTitle)};
  std::error_code error;
  if (const auto written = fs::last_write_time(path, error); !error) {
    const auto since_1970 = std::chrono::file_clock::to_sys(written).time_since_epoch();
    file.date_ms = std::chrono::duration_cast<std::chrono::milliseconds>(since_1970).count();
  }
  try {
    const auto record = replay::from_file(files::read_bytes(path, replay::kMaxFileBytes));
    if (record) {
      summarise(record.value(), file);
    } else {
      file.contents = record.error().fault;
    }
  } catch (const files::FileError& failure) {
    file.contents = ServiceError{failure.what()};
  }
  return file;
}

/// Reads the files on a thread, and gives up when it is destroyed, so that leaving the list never waits.
class ReplayListing : public Job<std::vector<StoredReplay>> {
 public:
  explicit ReplayListing(std::set<fs::path> folders)
      : job_(start_job([this, folders = std::move(folders)] { return read(folders); })) {}
  ~ReplayListing() override { unwanted_ = true; }

  std::optional<std::vector<StoredReplay>> poll() override { return job_->poll(); }

 private:
  [[nodiscard]] std::vector<StoredReplay> read(const std::set<fs::path>& folders) const {
    std::vector<StoredReplay> found;
    std::error_code error;
    for (const fs::path& folder : folders) {
      for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator() && !unwanted_;
           entry.increment(error)) {
        // To read a pipe could take for ever.
        if (entry->path().extension() == replay::kFileExtension && entry->is_regular_file(error))
          found.push_back(read_summary(*entry));
      }
    }
    std::ranges::sort(found, [](const StoredReplay& a, const StoredReplay& b) {
      return a.date_ms != b.date_ms ? a.date_ms > b.date_ms : a.path < b.path;
    });
    return found;
  }

  std::atomic<bool> unwanted_ = false;
  std::unique_ptr<Job<std::vector<StoredReplay>>> job_;
};

}  // namespace

std::unique_ptr<Job<std::vector<StoredReplay>>> ReplayFiles::list() const {
  std::error_code error;
  // The current folder may be one of the other two.
  return std::make_unique<ReplayListing>(
      std::set{replay_folder(), files::home_folder() / "Downloads", fs::current_path(error)});
}

std::string ReplayFiles::expand_path(const std::string& typed) const {
  // With the dot, `-` is a file and not standard input.
  return typed.starts_with("~/") ? files::home_folder() / typed.substr(2) : fs::path(".") / typed;
}

OrError<std::string> ReplayFiles::save_as(const std::string& file_name, const std::string& bytes) {
  const fs::path file = replay_folder() / file_name;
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
