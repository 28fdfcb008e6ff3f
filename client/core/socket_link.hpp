#pragma once

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/steady_timer.hpp>
#include <memory>
#include <optional>
#include <string>

#include "client/core/mailbox.hpp"
#include "client/core/network.hpp"

namespace tenwide::client {

/// One connection, from the name's lookup to its close. It lives on the network's thread, and only
/// network.cpp includes this.
class SocketLink : public std::enable_shared_from_this<SocketLink> {
 public:
  SocketLink(boost::asio::io_context& io, Destination destination, std::optional<text::Name> name,
             Mailbox& mailbox, std::uint64_t number);

  void start();
  void send(const std::string& bytes);
  /// Sends what is queued, and gives the server a moment to read it.
  void close();

 private:
  using Tcp = boost::asio::ip::tcp;
  using Error = boost::system::error_code;

  void connect_to(const Tcp::resolver::results_type::const_iterator& candidate);
  void fail_to_connect(const Error& error);
  void shake_hands();
  void introduce();
  void read();
  void write();
  void fail(Failure failure);
  void end();
  template <typename Handler>
  void after(Millis delay, Handler handler);

  Destination destination_;
  std::string where_;
  std::optional<text::Name> name_;
  Mailbox& mailbox_;
  std::uint64_t number_;

  Tcp::resolver resolver_;
  Tcp::resolver::results_type candidates_;
  Error connect_error_;
  Tcp::socket socket_;
  std::optional<boost::asio::ssl::stream<Tcp::socket&>> tls_;
  boost::asio::steady_timer timer_;
  std::uint64_t timer_turn_ = 0;

  bool opened_ = false;
  bool closing_ = false;
  bool ended_ = false;
  std::array<char, 16384> block_{};
  std::string writing_;
  std::string queued_;
};

}  // namespace tenwide::client
