#pragma once

#include <boost/asio/post.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/role.hpp>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "server/net/asio.hpp"
#include "server/net/protocol.hpp"

namespace tenwide::web {

/// A transport as the asynchronous stream that Beast expects, so that WebSockets get the same TLS, deadlines
/// and backpressure as everything else. A write completes when the transport has no backlog.
class TransportStream {
 public:
  using executor_type = net::Executor;

  TransportStream(net::Loop& loop, net::Transport& transport)
      : executor_(loop.asio_state().io.get_executor()),
        transport_(std::make_shared<net::Transport*>(&transport)) {}

  /// Null once the transport has ended.
  [[nodiscard]] net::Transport* transport() const { return *transport_; }
  [[nodiscard]] std::size_t unread() const { return unread_.size(); }

  void received(std::string_view bytes) {
    unread_ += bytes;
    complete_what_can();
  }
  /// Reads meet the end once they have taken what came before it.
  void input_ended() {
    input_ended_ = true;
    complete_what_can();
  }
  void drained() { complete_what_can(); }
  void ended() {
    *transport_ = nullptr;
    complete_what_can();
  }

  /// A handler whose exceptions end the transport, if that has not ended already, rather than leave the loop.
  template <typename Handler>
  [[nodiscard]] auto guarded(Handler handler) const {
    return [transport = transport_, handler = std::move(handler)](auto... results) mutable {
      try {
        handler(results...);
      } catch (...) {
        if (*transport != nullptr) (*transport)->fail(std::current_exception());
      }
    };
  }

  executor_type get_executor() { return executor_; }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    read_into_ = {};
    for (const net::asio::mutable_buffer buffer : boost::beast::buffers_range_ref(buffers)) {
      if (read_into_.size() == 0) read_into_ = buffer;
    }
    reader_ = erased(std::forward<Handler>(handler));
    complete_what_can();
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    const std::string bytes = boost::beast::buffers_to_string(buffers);
    if (transport() != nullptr) transport()->write(bytes);
    written_ = bytes.size();
    writer_ = erased(std::forward<Handler>(handler));
    complete_what_can();
  }

  /// Beast finds these two by argument. The transport is finished by whoever sees the last operation end.
  template <typename Handler>
  friend void async_teardown(boost::beast::role_type /*role*/, TransportStream& stream, Handler&& handler) {
    net::asio::post(stream.executor_, stream.guarded([done = std::forward<Handler>(handler)]() mutable {
      done(net::ErrorCode());
    }));
  }
  friend void beast_close_socket(TransportStream& /*stream*/) {}

 private:
  using Completion = std::function<void(net::ErrorCode, std::size_t)>;

  template <typename Handler>
  static Completion erased(Handler&& handler) {
    return [held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
               net::ErrorCode error, std::size_t count) { (*held)(error, count); };
  }

  void complete_what_can() {
    if (reader_ && (transport() == nullptr || !unread_.empty() || read_into_.size() == 0)) {
      const std::size_t count = net::asio::buffer_copy(read_into_, net::asio::buffer(unread_));
      unread_.erase(0, count);
      complete(reader_, count);
    }
    if (reader_ && input_ended_) complete(reader_, 0, net::asio::error::eof);
    if (writer_ && (transport() == nullptr || transport()->backlog() == 0)) complete(writer_, written_);
  }

  void complete(Completion& pending, std::size_t count, net::ErrorCode error = {}) {
    if (transport() == nullptr) error = net::asio::error::connection_aborted;
    net::asio::post(executor_,
                    guarded([done = std::exchange(pending, nullptr), error, count] { done(error, count); }));
  }

  executor_type executor_;
  /// Shared with handlers, which can outlive the stream.
  std::shared_ptr<net::Transport*> transport_;
  std::string unread_;
  bool input_ended_ = false;
  net::asio::mutable_buffer read_into_;
  Completion reader_;
  std::size_t written_ = 0;
  Completion writer_;
};

}  // namespace tenwide::web
