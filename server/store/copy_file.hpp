#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <system_error>

#include "common/files/atomic_file.hpp"
#include "common/files/file_lock.hpp"

/// The files that commands write what is in the database to. All of this throws CopyError.
namespace tenwide::store {

/// What SQLite keeps beside a database, under the database's name.
inline constexpr std::array kCompanionSuffixes{"-wal", "-shm", "-journal"};
inline constexpr const char* kPartialSuffix = ".partial";

/// Why a copy cannot be made. The command says which copy.
class CopyError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

void require_no(const std::error_code& error);

/// Through any links.
std::filesystem::path resolved(const std::filesystem::path& file);
bool same_file(const std::filesystem::path& one, const std::filesystem::path& other);
void refuse_if_live(const std::filesystem::path& file, const std::filesystem::path& live);

/// Where a copy goes.
std::filesystem::path checked_target(const std::filesystem::path& file, const std::filesystem::path& live);

/// The file that becomes the copy, which only its owner can read. Its name is fixed, so that copies that were
/// killed do not pile up, and so it needs a lock.
class PartialCopy {
 public:
  explicit PartialCopy(const std::filesystem::path& target);

  [[nodiscard]] const std::filesystem::path& path() const { return file_->path(); }
  /// So that the server's user can open what root has restored.
  void give_to_owner_of(const std::filesystem::path& path) const;
  void commit();

 private:
  std::optional<files::FileLock> lock_;
  std::optional<files::AtomicFile> file_;
};

}  // namespace tenwide::store
