#include "server/web/response.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <boost/beast/http/status.hpp>
#include <ctime>
#include <locale>

namespace tenwide::web {
namespace {

constexpr std::string_view kHeadersOfEveryResponse =
    "X-Content-Type-Options: nosniff\r\n"
    "Referrer-Policy: no-referrer\r\n";

}  // namespace

Response text_response(unsigned status, std::string_view line) {
  return {.status = status, .type = "text/plain; charset=utf-8", .body = fmt::format("{}\n", line)};
}

std::string http_date() {
  return fmt::format(std::locale::classic(), "{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr)));
}

std::string head_of(const Response& response, bool keep_alive) {
  const auto reason = obsolete_reason(boost::beast::http::int_to_status(response.status));
  std::string head =
      fmt::format("HTTP/1.1 {} {}\r\nDate: {}\r\n", response.status, std::string(reason), http_date());
  if (response.status != kNotModified) {
    head += fmt::format("Content-Type: {}\r\nContent-Length: {}\r\n", response.type,
                        response.body.size() + response.remaining);
  }
  head += fmt::format(
      "Connection: {}{}\r\nContent-Security-Policy: {}\r\n{}", keep_alive ? "keep-alive" : "close",
      response.status == kUpgradeRequired ? ", Upgrade" : "", response.policy, kHeadersOfEveryResponse);
  head += fmt::format("Cache-Control: {}\r\n", response.cache_control);
  for (const auto& [name, value] : response.headers) head += fmt::format("{}: {}\r\n", name, value);
  return head + "\r\n";
}

}  // namespace tenwide::web
