#include "server/web/http.hpp"

#include <fmt/format.h>

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <optional>
#include <utility>

#include "server/gateway/refusal.hpp"
#include "server/web/request.hpp"
#include "server/web/websocket.hpp"

namespace tenwide::web {
namespace {

namespace http = boost::beast::http;

constexpr std::size_t kLargestHead = 16 << 10;
constexpr std::size_t kMostUnanswered = 4 * kLargestHead;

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
    if (input_.size() > kMostUnanswered)
      return refuse({net::RejectReason::TooFast, "too many requests are waiting for their answers"});
    proceed();
  }

  void drained() override { proceed(); }

  void reject(const net::Rejection& rejection) override {
    const bool idle = answered_ && input_.empty() && !parser_;
    const net::RejectReason reason = rejection.reason;
    if (reason == net::RejectReason::ShuttingDown || (idle && reason != net::RejectReason::TooFast))
      return finish({});
    refuse(rejection);
  }

  void reject_opening(std::string_view opening, const net::Rejection& rejection) override {
    input_ = opening;
    reject(rejection);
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
      head_only_.reset();
      transport_.end_visit();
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
    keep_alive_ = request.keep_alive();
    const std::optional<std::string_view> bad_host = resolve_host(request);
    const Sender sender = sender_of(request, transport_);
    const net::RemoteHost& remote = sender.remote;
    const std::string_view target(request.target().data(), request.target().size());
    const bool upgrade =
        boost::beast::websocket::is_upgrade(request) && routes_.allows_websocket(target, remote);
    // Whether a proxy opens a connection for each request is not the visitor's doing, so only a WebSocket is
    // new.
    const auto rejection = sender.via_trusted_proxy ? transport_.begin_visit(remote, upgrade) : std::nullopt;
    if (rejection) {
      refuse(*rejection);
    } else if (!transport_.allows_request()) {
      refuse({net::RejectReason::TooFast, "too many requests from your address"});
    } else if (bad_host) {
      fail(400, *bad_host);
    } else if (request.method() == http::verb::unknown) {
      fail(501, "that method is unknown: use GET or HEAD");
    } else if (request.method() != http::verb::get && !*head_only_) {
      fail(405, "this site is read-only: use GET or HEAD");
    } else if (has_body) {
      fail(400, "a request must have no body");
    } else if (upgrade) {
      stage_ = Stage::Finished;
      transport_.await_request();
      self =
          transport_.switch_protocol(accept_websocket(loop_, transport_, bridge_, request, sender, input_));
    } else {
      stage_ = Stage::AwaitingHead;
      transport_.established();
      routes_.serve(
          target, remote, reply(),
          {values_of(request, http::field::accept_encoding), values_of(request, http::field::if_none_match),
           values_of(request, http::field::authorization), !bridge_.names().refusal_for(sender)});
    }
    return true;
  }

  /// Returns whether a request's whole head is in the parser.
  bool parse_head() {
    while (!parser_ && input_.starts_with("\r\n")) input_.erase(0, 2);
    if (!input_.empty() && (parser_ || input_ != "\r")) {
      note_method();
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

  /// From the bytes and not the parser, since a request that is cut short or broken gets an answer too.
  void note_method() {
    const std::size_t start = input_.find_first_not_of("\r\n");
    const std::size_t end = input_.find(' ', start);
    if (!head_only_ && end != std::string::npos) head_only_ = input_.compare(start, end - start, "HEAD") == 0;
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
      transport_.write(head_of(response, keep_alive_) + (*head_only_ ? "" : response.body));
    }
    if (response.remaining > 0 && !*head_only_) next_part_ = std::move(response.next);
    stage_ = Stage::Writing;
    answered_ = true;
  }

  void refuse(const net::Rejection& rejection) {
    bridge_.count_refusal(gateway::refusal_code(rejection.reason));
    fail(status_for(rejection.reason), rejection.text);
  }

  void fail(unsigned status, std::string_view cause) {
    Response response = text_response(status, cause);
    if (status == 405) response.headers.emplace_back("Allow", "GET, HEAD");
    if (status == 429 || status == 503) response.headers.emplace_back("Retry-After", "5");
    if (stage_ == Stage::Reading) {
      note_method();
      transport_.write(head_of(response, false) + (head_only_.value_or(false) ? "" : response.body));
    }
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
  std::optional<bool> head_only_;  ///< Nothing until the present request has shown its method.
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
