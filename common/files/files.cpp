#include "common/files/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <optional>
#include <system_error>

#include "common/base/file_descriptor.hpp"
#include "common/files/atomic_file.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::files {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_on(std::string_view verb, const fs::path& path, std::string_view cause) {
  const std::string name = path == "-" ? "standard input" : text::printable(path.string(), 400);
  throw FileError(fmt::format("cannot {} {}: {}", verb, name, cause));
}

std::string system_cause() {
  return std::generic_category().message(errno);
}

bool write_all(const FileDescriptor& file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file.get(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

/// `bytes` starts with a byte-order mark.
std::string from_utf16(std::string_view bytes) {
  const std::size_t high = bytes[0] == '\xFE' ? 0 : 1;
  const auto byte = [&](std::size_t at) -> char32_t { return static_cast<unsigned char>(bytes[at]); };
  std::u32string characters;
  for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
    const char32_t unit = byte(at + high) << 8 | byte(at + 1 - high);
    if (unit >> 10 == 0x37 && !characters.empty() && characters.back() >> 10 == 0x36) {
      characters.back() = 0x10000 + ((characters.back() & 0x3FF) << 10 | (unit & 0x3FF));
    } else {
      characters += unit;
    }
  }
  return text::encode(characters);
}

/// The XDG specification says to ignore a relative path, which would follow the working directory.
std::optional<fs::path> folder_named_by(const char* variable) {
  const char* const value = std::getenv(variable);
  if (value == nullptr || *value != '/') return std::nullopt;
  return value;
}

}  // namespace

std::string read_bytes(const fs::path& path, std::size_t most) {
  const FileDescriptor file(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) fail_on("read", path, system_cause());
  std::string bytes;
  std::array<char, 16384> block{};
  while (const ssize_t count = ::read(file.get(), block.data(), block.size())) {
    if (count < 0 && errno != EINTR) fail_on("read", path, system_cause());
    if (count > 0) bytes.append(block.data(), static_cast<std::size_t>(count));
    if (bytes.size() > most)
      fail_on("read", path, fmt::format("it is larger than the limit of {} bytes", most));
  }
  return bytes;
}

std::string read_text(const fs::path& path, std::size_t most) {
  std::string bytes = read_bytes(path, most);
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) bytes = from_utf16(bytes);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (bytes.ends_with('\x1A')) bytes.pop_back();  // The end-of-file mark of DOS tools.
  std::string lines;
  char previous = 0;
  for (const char byte : bytes) {
    if (byte != '\n' || previous != '\r') lines += byte == '\r' ? '\n' : byte;
    previous = byte;
  }
  return lines;
}

void replace_atomically(const fs::path& path, std::string_view contents, Readers readers) {
  std::error_code error;
  // A link, as dotfile managers make, is written through rather than replaced.
  fs::path target = fs::weakly_canonical(fs::absolute(path), error);
  if (error) target = fs::absolute(path);
  if (fs::is_other(target, error)) {  // A device or a pipe must not be renamed over.
    const FileDescriptor device(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!device || !write_all(device, contents)) fail_on("write", path, system_cause());
    return;
  }
  fs::create_directories(target.parent_path(), error);
  if (error) fail_on("write", path, error.message());

  static std::atomic<unsigned> count = 0;
  const std::string temporary = fmt::format("{}.{}-{}.tmp", target.string(), ::getpid(), count++);
  ::unlink(temporary.c_str());
  try {
    AtomicFile file(target, temporary, O_EXCL, readers == Readers::OwnerOnly ? 0600 : 0666);
    if (!write_all(file.descriptor(), contents)) fail_on("write", path, system_cause());
    file.commit();
  } catch (const std::system_error& failure) {
    fail_on("write", path, failure.code().message());
  }
}

fs::path home_folder() {
  if (auto home = folder_named_by("HOME")) return std::move(*home);
  const passwd* const user = ::getpwuid(::getuid());
  return user != nullptr ? user->pw_dir : ".";
}

fs::path config_folder() {
  return folder_named_by("XDG_CONFIG_HOME").value_or(home_folder() / ".config") / "tenwide";
}

fs::path data_folder() {
  return folder_named_by("XDG_DATA_HOME").value_or(home_folder() / ".local/share") / "tenwide";
}

}  // namespace tenwide::files
