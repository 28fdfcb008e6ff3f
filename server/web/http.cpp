#include "server/web/http.hpp"

#include <fmt/format.h>

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <optional>
#include <utility>

#include "server/web/websocket.hpp"

namespace tenwide::web {
namespace {

namespace http = boost::beast::http;

constexpr std::size_t kLargestHead = 16 << 10;
constexpr std::size_t kMostUnanswered = 4 * kLargestHead;

constexpr std::string_view kHeadersOfEveryResponse =
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Referrer-Policy: no-referrer\r\n"
    "Cache-Control: no-cache\r\n";

std::string head_of(const Response& response, bool keep_alive) {
  const auto reason = http::obsolete_reason(http::int_to_status(response.status));
  std::string head = fmt::format("HTTP/1.1 {} {}\r\n", response.status, std::string(reason));
  if (response.status != kNotModified) {
    head += fmt::format("Content-Type: {}\r\nContent-Length: {}\r\n", response.type,
                        response.body.size() + response.remaining);
  }
  head += fmt::format("Connection: {}\r\n{}", keep_alive ? "keep-alive" : "close", kHeadersOfEveryResponse);
  for (const auto& [name, value] : response.headers) head += fmt::format("{}: {}\r\n", name, value);
  return head + "\r\n";
}

std::string values_of(const HttpRequest& request, http::field header) {
  std::string values;
  for (auto [line, end] = request.equal_range(header); line != end; ++line) {
    values.append(values.empty() ? "" : ", ").append(line->value().data(), line->value().size());
  }
  return values;
}

unsigned status_for(net::RejectReason reason) {
  switch (reason) {
    case net::RejectReason::TimedOut: return 408;
    case net::RejectReason::TooFast:
    case net::RejectReason::TooManyConnections: return 429;
    default: return 503;
  }
}

/// Answers one request at a time, and starts on the next only when the peer has taken the last.
class HttpSession final : public net::Protocol {
 public:
  HttpSession(net::Loop& loop, net::Transport& transport, Routes& routes, gateway::HallBridge& bridge)
      : loop_(loop), transport_(transport), routes_(routes), bridge_(bridge) {}

  void received(std::string_view bytes) override {
    input_ += bytes;
    if (input_.size() > kMostUnanswered) return fail(429, "too many requests are waiting for their answers");
    proceed();
  }

  void drained() override { proceed(); }

  void reject(const net::Rejection& rejection) override {
    const bool idle = answered_ && input_.empty() && !parser_;
    const net::RejectReason reason = rejection.reason;
    if (reason == net::RejectReason::ShuttingDown || (idle && reason != net::RejectReason::TooFast))
      return finish({});
    fail(status_for(reason), rejection.text);
  }

  bool owes_answer() override {
    input_ended_ = true;
    return stage_ != Stage::Reading;
  }

  void ended() override {}

 private:
  enum class Stage : std::uint8_t { Reading, AwaitingHead, AwaitingPart, Writing, Finished };

  void proceed() {
    if (std::exchange(proceeding_, true)) return;
    std::unique_ptr<net::Protocol> self;
    for (bool moved = true; moved && transport_.backlog() == 0;) {
      moved =
          (stage_ == Stage::Writing && go_on_writing()) || (stage_ == Stage::Reading && take_request(self));
    }
    proceeding_ = false;
  }

  bool go_on_writing() {
    if (next_part_) {
      stage_ = Stage::AwaitingPart;
      std::exchange(next_part_, nullptr)(reply());
    } else if (keep_alive_) {
      stage_ = Stage::Reading;
      transport_.await_request();
    } else {
      finish({});
    }
    return true;
  }

  /// On an upgrade, `self` becomes this session's owner.
  bool take_request(std::unique_ptr<net::Protocol>& self) {
    if (!parse_head()) return false;
    const bool has_body = !parser_->is_done();
    HttpRequest request = parser_->release();
    parser_.reset();
    head_only_ = request.method() == http::verb::head;
    keep_alive_ = request.keep_alive();
    const std::string_view target(request.target().data(), request.target().size());
    if (!transport_.allows_request()) {
      fail(429, "too many requests from your address");
    } else if (request.method() != http::verb::get && !head_only_) {
      fail(405, "this site is read-only: use GET or HEAD");
    } else if (has_body) {
      fail(400, "a request must have no body");
    } else if (boost::beast::websocket::is_upgrade(request) &&
               routes_.allows_websocket(target, remote_host_of(request))) {
      stage_ = Stage::Finished;
      transport_.await_request();
      self = transport_.switch_protocol(accept_websocket(loop_, transport_, bridge_, request, input_));
    } else {
      stage_ = Stage::AwaitingHead;
      transport_.established();
      routes_.serve(
          target, remote_host_of(request), reply(),
          {values_of(request, http::field::accept_encoding), values_of(request, http::field::if_none_match)});
    }
    return true;
  }

  /// Returns whether a request's whole head is in the parser.
  bool parse_head() {
    if (!input_.empty()) {
      if (!parser_) {
        parser_.emplace().header_limit(kLargestHead);
        parser_->body_limit(UINT64_MAX);
      }
      boost::system::error_code error;
      input_.erase(0, parser_->put(boost::asio::buffer(input_), error));
      if (input_.empty()) input_.shrink_to_fit();
      if (error == http::error::header_limit) {
        fail(431, fmt::format("the request's head is larger than the limit of {} bytes", kLargestHead));
      } else if (error && error != http::error::need_more) {
        fail(400, "that is not an HTTP/1.1 request: " + error.message());
      } else if (parser_->is_header_done()) {
        return true;
      }
    }
    if (input_ended_) finish({});
    return false;
  }

  /// A proxy on this machine must not make the whole internet look like loopback.
  [[nodiscard]] net::RemoteHost remote_host_of(const HttpRequest& request) const {
    net::RemoteHost remote = transport_.remote();
    for (const char* const header : {"Forwarded", "X-Forwarded-For", "X-Real-IP"}) {
      if (request.count(header) > 0) remote.loopback = false;
    }
    return remote;
  }

  Reply reply() {
    return [this, alive = std::weak_ptr(alive_)](Response response) {
      if (alive.expired() || stage_ == Stage::Finished) return;
      if (response.fault) return transport_.fail(response.fault);
      net::guarded(transport_, [&] {
        write(std::move(response));
        proceed();
      });
    };
  }

  void write(Response response) {
    if (stage_ == Stage::AwaitingPart) {
      // The head has promised a length, so closing early is the only way left to say so.
      if (response.status != 200) return finish({});
      transport_.write(response.body);
    } else {
      transport_.write(head_of(response, keep_alive_) + (head_only_ ? "" : response.body));
    }
    if (response.remaining > 0 && !head_only_) next_part_ = std::move(response.next);
    stage_ = Stage::Writing;
    answered_ = true;
  }

  void fail(unsigned status, std::string_view cause) {
    Response response = text_response(status, cause);
    if (status == 405) response.headers.emplace_back("Allow", "GET, HEAD");
    if (status == 429 || status == 503) response.headers.emplace_back("Retry-After", "5");
    if (stage_ == Stage::Reading) transport_.write(head_of(response, false) + response.body);
    finish(cause);
  }

  void finish(std::string_view reason) {
    stage_ = Stage::Finished;
    transport_.finish(reason);
  }

  net::Loop& loop_;
  net::Transport& transport_;
  Routes& routes_;
  gateway::HallBridge& bridge_;
  std::string input_;
  std::optional<http::request_parser<http::empty_body>> parser_;
  std::function<void(Reply)> next_part_;
  std::shared_ptr<bool> alive_ = std::make_shared<bool>();
  Stage stage_ = Stage::Reading;
  bool keep_alive_ = false;
  bool head_only_ = false;
  bool answered_ = false;
  bool input_ended_ = false;
  bool proceeding_ = false;
};

}  // namespace

std::unique_ptr<net::Protocol> open_http(net::Loop& loop, net::Transport& transport, Routes& routes,
                                         gateway::HallBridge& bridge) {
  return std::make_unique<HttpSession>(loop, transport, routes, bridge);
}

}  // namespace tenwide::web
