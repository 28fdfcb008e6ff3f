#include "client/native/network.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "client/native/socket_link.hpp"

namespace tenwide::client {
namespace {

/// Counts the threads of transports that have been destroyed, and are still closing.
struct ClosingThreads {
  std::mutex mutex;
  std::condition_variable changed;
  int count = 0;

  void add(int threads) {
    const std::scoped_lock guard(mutex);
    count += threads;
    changed.notify_all();
  }

  void wait(Millis most) {
    std::unique_lock guard(mutex);
    changed.wait_for(guard, std::chrono::milliseconds(most), [this] { return count <= 0; });
  }
};

/// Made after OpenSSL starts and so destroyed before it is cleaned up, which must not happen under a thread.
struct ExitGuard {
  std::shared_ptr<ClosingThreads> closing = std::make_shared<ClosingThreads>();

  ExitGuard() { OPENSSL_init_ssl(0, nullptr); }
  ExitGuard(const ExitGuard&) = delete;
  ExitGuard& operator=(const ExitGuard&) = delete;
  ~ExitGuard() { closing->wait(1000); }
};

const std::shared_ptr<ClosingThreads>& closing_threads() {
  static const ExitGuard guard;
  return guard.closing;
}

class SocketTransport : public Transport {
 public:
  explicit SocketTransport(Destination destination)
      : shared_(std::make_shared<NetworkThreadState>(std::move(destination))), closing_(closing_threads()) {
    // Detached, because a name lookup cannot be interrupted, and nobody should have to wait for one.
    std::thread([shared = shared_, closing = closing_]() mutable {
      shared->io.run();
      shared.reset();
      OPENSSL_thread_stop();
      closing->add(-1);
    }).detach();
  }

  ~SocketTransport() override {
    closing_->add(1);
    try {
      on_network([](NetworkThreadState& shared) {
        shared.close_link();
        shared.work.reset();
      });
    } catch (...) {
      shared_->io.stop();  // With no memory to ask for an orderly close, an abrupt one must do.
    }
  }

  void open(const std::optional<text::Name>& name) override {
    on_network([name, carries_code = carries_code_,
                number = shared_->events.next_link()](NetworkThreadState& shared) {
      shared.close_link();
      shared.link = std::make_shared<SocketLink>(shared.io, shared.destination, name, shared.events, number);
      shared.link->start(carries_code);
    });
  }

  void expect_code() override { carries_code_ = true; }

  void dial_again() override {
    on_network([](NetworkThreadState& shared) {
      if (shared.link && shared.reached) shared.link->dial_again(*shared.reached);
    });
  }

  void prefer(const std::string& secret) override {
    on_network([secret](NetworkThreadState& shared) {
      if (shared.link) shared.link->prefer(secret);
    });
  }

  void send(std::string bytes) override {
    on_network([bytes = std::move(bytes)](NetworkThreadState& shared) {
      if (shared.link) shared.link->send(bytes);
    });
  }

  void close() override {
    shared_->events.next_link();
    on_network([](NetworkThreadState& shared) { shared.close_link(); });
  }

  std::optional<LinkEvent> poll() override { return shared_->events.take(); }
  void wait(Millis most, int descriptor) { shared_->events.wait(most, descriptor); }

 private:
  struct NetworkThreadState {
    explicit NetworkThreadState(Destination to) : destination(std::move(to)) {}

    Destination destination;
    LinkEventQueue events;
    boost::asio::io_context io;
    boost::asio::executor_work_guard<boost::asio::io_context::executor_type> work{io.get_executor()};
    std::shared_ptr<SocketLink> link;
    std::optional<boost::asio::ip::tcp::endpoint> reached;  // By the latest link that was opened.

    void close_link() {
      if (link && link->reached()) reached = link->reached();
      if (link) std::exchange(link, nullptr)->close();
    }
  };

  template <typename Task>
  void on_network(Task task) {
    boost::asio::post(shared_->io, [&shared = *shared_, task = std::move(task)] { task(shared); });
  }

  std::shared_ptr<NetworkThreadState> shared_;
  std::shared_ptr<ClosingThreads> closing_;
  bool carries_code_ = false;
};

}  // namespace

std::unique_ptr<Transport> make_transport(Destination destination) {
  return std::make_unique<SocketTransport>(std::move(destination));
}

void wait_for(Session& session, Millis most, int descriptor) {
  auto* const sockets = dynamic_cast<SocketTransport*>(&session.transport());
  if (sockets != nullptr) sockets->wait(session.idle_time(most), descriptor);
}

void finish_sending(Millis most) {
  closing_threads()->wait(most);
}

Millis steady_now() {
  const auto since_start = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(since_start).count();
}

}  // namespace tenwide::client
