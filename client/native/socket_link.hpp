#pragma once

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/steady_timer.hpp>
#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "client/native/link_event_queue.hpp"
#include "client/native/network.hpp"
#include "client/native/websocket_client.hpp"

namespace tenwide::client {

/// One connection, from the name's lookup to its close. It lives on the network's thread, and only
/// network.cpp includes this.
class SocketLink : public std::enable_shared_from_this<SocketLink> {
 public:
  SocketLink(boost::asio::io_context& io, Destination destination, std::optional<text::Name> name,
             LinkEventQueue& events, std::uint64_t number);

  /// A code must be kept as safe as a secret, even if no name goes with it.
  void start(bool carries_code);
  /// Until a connection is made, starts another beside those under way: the system repeats a lost SYN only
  /// after 1, 3 and 7 seconds, and a lookup may hang as long.
  void dial_again(const boost::asio::ip::tcp::endpoint& to);
  /// Where the server answered, once it has.
  [[nodiscard]] const std::optional<boost::asio::ip::tcp::endpoint>& reached() const { return reached_; }
  void prefer(const std::string& secret);
  /// Except in a WebSocket, the first bytes are preceded by the magic that identifies the protocol.
  void send(const std::string& bytes);
  /// Sends what is queued, and gives the server a moment to read it.
  void close();

 private:
  using Tcp = boost::asio::ip::tcp;
  using Error = boost::system::error_code;

  void connect_to(const Tcp::resolver::results_type::const_iterator& candidate);
  void fail_to_connect(const Error& error);
  void start_handshake();
  void open_websocket();
  [[nodiscard]] bool may_send_secret();
  [[nodiscard]] ContactedServer contacted_server();
  void verify_and_open();
  void close_extra_sockets();
  void read();
  void write();
  void read_socket(boost::asio::mutable_buffer into, WebSocketClient::Transferred done);
  void write_socket(boost::asio::const_buffer bytes, WebSocketClient::Transferred done);
  void fail(Failure failure);
  void end();
  template <typename Handler>
  void after(Millis delay, Handler handler);

  Destination destination_;
  std::string where_;
  std::optional<text::Name> name_;
  LinkEventQueue& events_;
  std::uint64_t number_;

  Tcp::resolver resolver_;
  Tcp::resolver::results_type candidates_;
  Error connect_error_;
  Tcp::socket socket_;
  std::deque<std::shared_ptr<Tcp::socket>> extra_sockets_;
  std::optional<Millis> connected_at_;
  std::optional<Tcp::endpoint> reached_;
  std::optional<boost::asio::ssl::stream<Tcp::socket&>> tls_;
  std::optional<WebSocketClient> websocket_;
  boost::asio::steady_timer timer_;
  std::uint64_t timer_turn_ = 0;

  bool has_secret_ = false;
  bool opened_ = false;
  bool magic_sent_ = false;
  bool closing_ = false;
  bool ended_ = false;
  std::array<char, 16384> block_{};
  std::string writing_;
  std::string queued_;
};

}  // namespace tenwide::client
