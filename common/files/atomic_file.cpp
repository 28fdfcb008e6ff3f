#include "common/files/atomic_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

namespace tenwide::files {

AtomicFile::AtomicFile(std::filesystem::path target, std::filesystem::path temporary, int open_flags,
                       mode_t mode)
    : target_(std::move(target)),
      temporary_(std::move(temporary)),
      file_(::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC | open_flags,
                   mode)) {
  if (!file_) throw std::system_error(errno, std::generic_category());
}

AtomicFile::~AtomicFile() {
  if (!committed_) ::unlink(temporary_.c_str());
}

void AtomicFile::commit() {
  if (::fsync(file_.get()) != 0 || std::rename(temporary_.c_str(), target_.c_str()) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  committed_ = true;
  sync_to_disk(target_.parent_path());
}

void sync_to_disk(const std::filesystem::path& path) {
  const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file) ::fsync(file.get());
}

}  // namespace tenwide::files
