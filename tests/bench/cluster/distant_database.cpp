#include "tests/bench/cluster/distant_database.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <deque>
#include <stdexcept>
#include <utility>

namespace tenwide::bench {
namespace {

constexpr const char* kSocketName = ".s.PGSQL.5432";

FileDescriptor unix_socket(const std::filesystem::path& path,
                           int (*attach)(int, const sockaddr*, socklen_t)) {
  FileDescriptor socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_un address{.sun_family = AF_UNIX};
  path.string().copy(address.sun_path, sizeof address.sun_path - 1);
  if (attach(socket.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0)
    throw std::runtime_error("cannot use the socket " + path.string());
  return socket;
}

/// What is on its way to one end.
struct Direction {
  int from = -1;
  int to = -1;
  std::deque<std::pair<Micros, std::string>> chunks;

  /// Returns false once `from` has closed.
  bool read(Micros due) {
    std::array<char, 65536> bytes;
    const ssize_t count = ::read(from, bytes.data(), bytes.size());
    if (count > 0) chunks.emplace_back(due, std::string(bytes.data(), count));
    return count > 0;
  }

  /// Returns when to call it again.
  Micros write(Micros now) {
    constexpr Micros kPauseWhenFull = 50;
    while (!chunks.empty() && chunks.front().first <= now) {
      std::string& bytes = chunks.front().second;
      bytes.erase(0,
                  std::max<ssize_t>(0, ::send(to, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL)));
      if (!bytes.empty()) return now + kPauseWhenFull;
      chunks.pop_front();
    }
    return chunks.empty() ? now + kMicrosInSecond / 2 : chunks.front().first;
  }
};

}  // namespace

DistantDatabase::DistantDatabase(const test::PrivatePostgres& postgres, Micros round_trip)
    : target_(postgres.folder() / kSocketName),
      one_way_(round_trip / 2),
      listener_(unix_socket(folder_ / kSocketName, ::bind)) {
  ::listen(listener_.get(), SOMAXCONN);
  acceptor_ = std::jthread([this] {
    std::list<std::jthread> carriers;
    while (FileDescriptor client{::accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)})
      carriers.emplace_back([this, own = std::move(client)] { carry(own); });
  });
}

DistantDatabase::~DistantDatabase() {
  ::shutdown(listener_.get(), SHUT_RDWR);
}

void DistantDatabase::carry(const FileDescriptor& client) {
  // Or each delay would be 50 microseconds longer.
  ::prctl(PR_SET_TIMERSLACK, 1);
  const FileDescriptor server = unix_socket(target_, ::connect);
  Direction up{client.get(), server.get()};
  Direction down{server.get(), client.get()};
  for (bool answered = true;;) {
    const Micros now = micros_now();
    const std::size_t answers = down.chunks.size();
    const Micros wait = std::min(up.write(now), down.write(now)) - now;
    answered = answered || down.chunks.size() < answers;
    std::array ends{pollfd{up.from, POLLIN}, pollfd{down.from, POLLIN}};
    const timespec timeout{.tv_nsec = wait * 1000};
    ::ppoll(ends.data(), ends.size(), &timeout, nullptr);
    if (ends[0].revents != 0 && !up.read(micros_now() + one_way_)) return;
    if (ends[1].revents != 0 && !down.read(micros_now() + one_way_)) return;
    if (ends[0].revents != 0 && std::exchange(answered, false)) ++round_trips_;
  }
}

}  // namespace tenwide::bench
