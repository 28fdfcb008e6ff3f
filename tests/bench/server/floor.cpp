#include "tests/bench/server/floor.hpp"
#include "common/base/file_descriptor.hpp"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <deque>
#include <string>
#include <system_error>
#include <vector>

#include "server/gateway/hall_bridge.hpp"
#include "tests/bench/server/machine.hpp"

namespace tenwide::bench {
namespace {

/// A snapshot whose last four fields are varints padded to three bytes, so that they are written in place.
class FixedSnapshot {
 public:
  explicit FixedSnapshot(std::size_t size) : bytes_(std::clamp<std::size_t>(size, 21, 128), '\0') {
    const auto rest = [&](std::size_t from) { return static_cast<char>(bytes_.size() - from); };
    bytes_.replace(0, 5, {rest(1), '\x1A', rest(3), '\x0A', rest(21)});
  }

  std::string_view with(std::int64_t time, std::int64_t ack, std::int64_t wall_lead, std::int64_t step_in) {
    char* out = bytes_.data() + bytes_.size() - 16;
    for (const auto& [tag, value] :
         {std::pair{'\x28', time}, {'\x58', ack}, {'\x68', 2 * wall_lead}, {'\x70', 2 * step_in}}) {
      *out++ = tag;
      *out++ = static_cast<char>(value | 0x80);
      *out++ = static_cast<char>(value >> 7 | 0x80);
      *out++ = static_cast<char>(value >> 14 & 0x7F);
    }
    return bytes_;
  }

 private:
  std::string bytes_;
};

class BareLoop {
 public:
  BareLoop(int listener, const TrafficShape& shape)
      : listener_(listener),
        interval_(shape.gravity_interval_ms),
        own_(shape.frame_bytes),
        watched_(shape.watched_frame_bytes) {
    watch(listener);
  }

  [[noreturn]] void run() {
    std::array<epoll_event, 128> events{};
    while (true) {
      const auto timeout = static_cast<int>(std::max<std::int64_t>(0, next_tick() - now()));
      const int count = ::epoll_wait(poller_, events.data(), events.size(), gravity_.empty() ? -1 : timeout);
      for (int at = 0; at < count; ++at) {
        const int socket = events[at].data.fd;
        socket == listener_ ? accept() : read(socket);
      }
      if (!gravity_.empty() && next_tick() <= now()) tick();
    }
  }

 private:
  struct Client {
    std::int64_t frames = 0;
    std::size_t rest_of_frame = 0;
    std::int64_t due = 0;
  };

  [[nodiscard]] std::int64_t now() const { return (micros_now() - start_) / 1000; }
  [[nodiscard]] std::int64_t next_tick() const {
    constexpr std::int64_t kTick = gateway::HallBridge::kTick;
    return gravity_.empty() ? 0 : (clients_[gravity_.front()].due + kTick - 1) / kTick * kTick;
  }

  void watch(int socket) const {
    epoll_event event{.events = EPOLLIN, .data = {.fd = socket}};
    ::epoll_ctl(poller_, EPOLL_CTL_ADD, socket, &event);
  }

  void accept() {
    for (int socket = 0; (socket = ::accept4(listener_, nullptr, nullptr, SOCK_NONBLOCK)) >= 0;) {
      clients_.resize(std::max<std::size_t>(clients_.size(), socket + 1));
      watch(socket);
    }
  }

  void read(int socket) {
    const ssize_t count = ::recv(socket, buffer_.data(), buffer_.size(), 0);
    if (count <= 0) ::_exit(0);  // The turn is over.
    Client& client = clients_[socket];
    if (client.frames == 0) return greet(socket);
    std::size_t at = client.rest_of_frame;
    for (; at < static_cast<std::size_t>(count); at += 1 + buffer_[at]) ++client.frames;
    client.rest_of_frame = at - count;
    answer(socket);
  }

  void greet(int socket) {
    clients_[socket].frames = 1;
    if (buffer_[0] == 0) {
      spectators_.push_back(socket);
      return send(socket, watched_.with(0, 0, 0, 0));
    }
    if (star_ < 0) star_ = socket;
    // Spread over the interval, as real games are, and kept in order.
    const std::int64_t due = clients_[socket].due = now() + 1 + std::int64_t{socket} * 7919 % interval_;
    gravity_.insert(
        std::ranges::upper_bound(gravity_, due, {}, [&](int other) { return clients_[other].due; }), socket);
    answer(socket);
  }

  void tick() {
    const std::int64_t time = now();
    while (clients_[gravity_.front()].due <= time) {
      const int socket = gravity_.front();
      gravity_.pop_front();
      clients_[socket].due += interval_;
      gravity_.push_back(socket);
      answer(socket);
    }
  }

  void answer(int socket) {
    const Client& client = clients_[socket];
    const std::int64_t wall = now();
    const std::int64_t time = std::min(wall, client.due - 1);
    send(socket, own_.with(time, client.frames - 1, wall - time, client.due - time));
    if (socket != star_) return;
    const std::string_view frame = watched_.with(time, 0, 0, 0);
    for (const int spectator : spectators_) send(spectator, frame);
  }

  static void send(int socket, std::string_view frame) {
    ::send(socket, frame.data(), frame.size(), MSG_NOSIGNAL);
  }

  int listener_;
  int poller_ = ::epoll_create1(0);
  Micros start_ = micros_now();
  std::int64_t interval_;
  FixedSnapshot own_;
  FixedSnapshot watched_;
  std::array<unsigned char, 16384> buffer_{};
  std::vector<Client> clients_;
  std::deque<int> gravity_;
  std::vector<int> spectators_;
  int star_ = -1;
};

}  // namespace

Floor::Floor(const TrafficShape& shape) {
  const FileDescriptor socket(::socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0));
  const int listener = socket.get();
  const int yes = 1;
  ::setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);  // Accepted sockets inherit it.
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  if (::bind(listener, generic, size) == 0 && ::listen(listener, SOMAXCONN) == 0 &&
      ::getsockname(listener, generic, &size) == 0) {
    pid_ = ::fork();
  }
  if (pid_ == 0) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    move_to(Core::Server);
    BareLoop(listener, shape).run();
  }
  const int cause = errno;
  if (pid_ < 0) throw std::system_error(cause, std::generic_category(), "cannot start the floor");
  port_ = ntohs(address.sin_port);
}

Floor::~Floor() {
  ::kill(pid_, SIGKILL);
  ::waitpid(pid_, nullptr, 0);
}

}  // namespace tenwide::bench
