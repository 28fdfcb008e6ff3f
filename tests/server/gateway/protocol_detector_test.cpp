#include "server/gateway/protocol_detector.hpp"

#include <gtest/gtest.h>

#include <utility>

#include "common/wire/frame.hpp"

namespace tenwide::gateway {
namespace {

/// Writes its name to `events`, and then all that it is given.
class RecordingProtocol final : public net::Protocol {
 public:
  RecordingProtocol(std::string& events, std::string_view name) : events_(events) { events_ += name; }

  void received(std::string_view bytes) override { events_ += bytes; }
  void drained() override {}
  void reject(const net::Rejection& rejection) override { events_ += rejection.text; }
  void ended() override {}

 private:
  std::string& events_;
};

class Detection : public testing::Test, private net::Transport {
 protected:
  /// Starts a new connection, on which the bytes come one at a time.
  void open_with(std::string_view bytes, std::optional<net::Rejection> rejection = {}) {
    events_.clear();
    written_.clear();
    protocol_ =
        std::make_unique<ProtocolDetector>(static_cast<net::Transport&>(*this), protocols_, rejection);
    for (const char& byte : bytes) protocol_->received({&byte, 1});
  }

  [[nodiscard]] pb::Refusal::Code refusal() const {
    std::string_view bytes = written_;
    wire::FrameDecoder decoder(wire::kMaxServerFrame);
    pb::ServerMessage message;
    EXPECT_TRUE(wire::parse(message, decoder.next(bytes).value_or("")));
    return message.refusal().code();
  }

  net::RemoteHost remote_{"::1", true};
  bool encrypted_ = false;
  std::string events_;
  std::string written_;

 private:
  void write(std::string_view bytes) override { written_ += bytes; }
  [[nodiscard]] std::size_t backlog() const override { return 0; }
  [[nodiscard]] Millis silent_for() override { return 0; }
  void finish(std::string_view /*reason*/) override { events_ += "finished"; }
  void established() override {}
  [[nodiscard]] const net::RemoteHost& remote() const override { return remote_; }
  [[nodiscard]] bool encrypted() const override { return encrypted_; }
  void await_request() override {}
  void finish_soon(std::string_view /*reason*/) override {}
  bool allows_request() override { return true; }
  std::unique_ptr<net::Protocol> switch_protocol(std::unique_ptr<net::Protocol> next) override {
    return std::exchange(protocol_, std::move(next));
  }

  NamePolicy names_;
  PortProtocols protocols_{
      .game = [this](net::Transport&) { return std::make_unique<RecordingProtocol>(events_, "game:"); },
      .http = [this](net::Transport&) { return std::make_unique<RecordingProtocol>(events_, "http:"); },
      .names = names_};
  std::unique_ptr<net::Protocol> protocol_;
};

TEST_F(Detection, TheFirstBytesChooseTheProtocol) {
  open_with(std::string(wire::kMagic) + "frames");
  EXPECT_EQ(events_, "game:frames");
  open_with("GET / HTTP/1.1");
  EXPECT_EQ(events_, "http:GET / HTTP/1.1");
  open_with("GE");
  EXPECT_EQ(events_, "");
  for (const std::string request : {"PROPFIND /", "M-SEARCH *", "BREW HTTP", "\r\nGET "}) {
    open_with(request);
    EXPECT_EQ(events_, "http:" + request);
  }
  for (const std::string& other :
       std::vector<std::string>{"x", "GEM\n", "GETTING O", " ", "\r\n\n", std::string(65, 'A')}) {
    open_with(other);
    EXPECT_EQ(events_, "finished") << other;
    EXPECT_EQ(refusal(), pb::Refusal::NOT_TENWIDE);
  }
}

TEST_F(Detection, AnotherMachineNeedsTlsForTheGameButNotForHttp) {
  remote_ = {"192.0.2.1"};
  open_with(wire::kMagic);
  EXPECT_EQ(refusal(), pb::Refusal::TLS_REQUIRED);
  open_with("GET ");
  EXPECT_EQ(events_, "http:GET ");
  encrypted_ = true;
  open_with(wire::kMagic);
  EXPECT_EQ(events_, "game:");
}

TEST_F(Detection, ARejectionIsSentInThePeersProtocolOrElseInTheGames) {
  const net::Rejection full{net::RejectReason::ServerFull, "full"};
  open_with("GET ", full);
  EXPECT_EQ(events_, "http:full");
  EXPECT_EQ(written_, "");
  open_with("?", full);
  EXPECT_EQ(refusal(), pb::Refusal::SERVER_FULL);
}

}  // namespace
}  // namespace tenwide::gateway
