#include "server/web/health_check.hpp"

#include <fmt/format.h>

#include <boost/asio/connect.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <stdexcept>
#include <string>

#include "common/text/unicode.hpp"
#include "server/net/sockets.hpp"

namespace tenwide::web {
namespace {

namespace http = boost::beast::http;
using HealthResponse = http::response<http::string_body>;

net::ErrorCode get_healthz(const wire::Address& server, std::chrono::milliseconds timeout,
                           HealthResponse& response) {
  net::asio::io_context io;
  net::ErrorCode result;
  const auto endpoints = net::Resolver(io).resolve(server.host, std::to_string(server.port), {}, result);
  if (result) return result;

  net::Socket socket(io);
  boost::beast::flat_buffer buffer;
  const http::request<http::empty_body> request(http::verb::get, "/healthz", 10);
  const auto on_response = [&](net::ErrorCode error, std::size_t /*count*/) { result = error; };
  // Only Asio's asynchronous calls can be given up on.
  result = net::asio::error::timed_out;
  net::asio::async_connect(socket, endpoints, [&](net::ErrorCode error, const auto& /*endpoint*/) {
    if (!error) http::write(socket, request, error);
    if (error) return on_response(error, 0);
    http::async_read(socket, buffer, response, on_response);
  });
  io.run_for(timeout);
  return result;
}

}  // namespace

void check_health(wire::Address listen, std::chrono::milliseconds timeout) {
  if (listen.host == "::" || listen.host == "0.0.0.0") listen.host = "127.0.0.1";
  HealthResponse response;
  const net::ErrorCode error = get_healthz(listen, timeout, response);
  if (!error && response.result() == http::status::ok) return;

  std::string cause = text::printable(response.body().substr(0, response.body().find('\n')));
  if (error) {
    const bool from_parser = error.category() == make_error_code(http::error::bad_version).category();
    cause = from_parser ? "its answer is not HTTP" : error.message();
  }
  throw std::runtime_error(fmt::format("the server on {} is not well: {}", listen.to_string(), cause));
}

}  // namespace tenwide::web
