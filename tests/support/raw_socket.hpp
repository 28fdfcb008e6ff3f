#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

struct ssl_st;

namespace tenwide::test {

struct SocketOptions {
  bool tls = false;
  std::string host = "127.0.0.1";  ///< Or ::1.
  std::string from;                ///< Another address of 127.0.0.0/8, to be a different caller.
  int receive_buffer = 0;          ///< In bytes; 0 leaves it to the kernel.
  std::string preamble;            ///< Sent before any TLS, as a PROXY header is.
  std::string certificate;         ///< A PEM file with its key, to show to the server.
};

/// A blocking connection on loopback. It throws when it cannot connect, and when patience runs out.
class RawSocket {
 public:
  explicit RawSocket(std::uint16_t port, const SocketOptions& options = {});

  /// Returns false if the server has closed the connection.
  bool write(std::string_view bytes);
  /// Empty at the end of input.
  std::string read_some();
  std::string read_to_end();
  void close_output();

  /// Of the server's certificate, whatever it is.
  [[nodiscard]] std::string fingerprint() const;

 private:
  std::shared_ptr<const int> descriptor_;
  std::shared_ptr<ssl_st> tls_;
};

struct HttpAnswer {
  int status = 0;
  std::map<std::string, std::string> headers;
  std::string body;
};

/// Takes the first response off the front of `bytes`. Its status is 0 if there is none.
HttpAnswer take_http_answer(std::string_view& bytes);

/// `headers` are whole lines, each with its CRLF.
HttpAnswer http_get(std::uint16_t port, std::string_view target, const SocketOptions& options = {},
                    std::string_view headers = "");

/// A value from /metrics.
double metric(std::uint16_t port, std::string_view name);

}  // namespace tenwide::test
