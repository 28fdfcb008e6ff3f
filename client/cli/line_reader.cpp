#include "client/cli/line_reader.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <stdexcept>

namespace tenwide::cli {

bool LineReader::ready() {
  constexpr std::size_t kLongestLine = std::size_t{1} << 20;
  while (!ended_ && unread_.find('\n') == std::string::npos) {
    if (unread_.size() > kLongestLine) throw std::length_error("it is longer than the limit of 1 MiB");
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (::poll(&input, 1, 0) <= 0) return false;
    std::array<char, 16384> block{};
    const ssize_t count = ::read(STDIN_FILENO, block.data(), block.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) return false;
    ended_ = count <= 0;
    if (!ended_) unread_.append(block.data(), static_cast<std::size_t>(count));
  }
  return true;
}

std::optional<std::string> LineReader::take() {
  if (unread_.empty()) return std::nullopt;
  const std::size_t end = std::min(unread_.find('\n'), unread_.size());
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

}  // namespace tenwide::cli
