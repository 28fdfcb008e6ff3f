#include <gmock/gmock.h>

#include <random>

#include "tests/support/configured_server.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::test {
namespace {

using testing::HasSubstr;

/// Each case runs in the clear and over TLS, beside a player whose game must go on.
class Refusals : public testing::TestWithParam<bool> {
 protected:
  Refusals() {
    bystander_.hello("Bystander");
    bystander_.play();
  }

  void TearDown() override {
    EXPECT_EQ(bystander_.act(pb::ACTION_DROP).ack(), 1U);
    EXPECT_EQ(server_.stop(), 0) << server_.errors();
  }

  RawClient connected() { return RawClient(RawSocket(server_.port(), {.tls = GetParam()})); }

  pb::Refusal answer_to(const std::string& bytes) {
    RawClient client = connected();
    EXPECT_TRUE(client.socket().write(bytes));
    return client.await_close();
  }

  const std::string magic_{wire::kMagic};
  ConfiguredServer server_;
  RawClient bystander_{server_.port()};
};

TEST_P(Refusals, EachKindOfNonsenseIsNamed) {
  EXPECT_EQ(answer_to("x").code(), pb::Refusal::NOT_TENWIDE);
  EXPECT_EQ(answer_to("GETTING ON").code(), pb::Refusal::NOT_TENWIDE);
  EXPECT_EQ(answer_to("\x89TENPINS").code(), pb::Refusal::NOT_TENWIDE);
  EXPECT_EQ(answer_to(magic_ + "\x03\xFF\xFF\xFF").code(), pb::Refusal::MALFORMED);
  EXPECT_EQ(answer_to(magic_ + std::string(12, '\x80')).code(), pb::Refusal::FRAME_TOO_LARGE);

  pb::ClientMessage message = hello_message();
  message.mutable_hello()->set_protocol_version(999);
  EXPECT_EQ(answer_to(magic_ + wire::frame_of(message)).code(), pb::Refusal::UNSUPPORTED_VERSION);
  message.mutable_play();
  EXPECT_EQ(answer_to(magic_ + wire::frame_of(message)).code(), pb::Refusal::OUT_OF_TURN);
  const std::string hello = wire::frame_of(hello_message());
  EXPECT_EQ(answer_to(magic_ + hello + hello).code(), pb::Refusal::OUT_OF_TURN);
}

TEST_P(Refusals, ARefusalReachesAPeerThatIsStillSending) {
  std::string bytes = magic_;
  wire::append_varint(bytes, 8 << 20);
  const pb::Refusal refusal = answer_to(bytes + std::string(8 << 20, 'x'));
  EXPECT_EQ(refusal.code(), pb::Refusal::FRAME_TOO_LARGE);
  EXPECT_THAT(refusal.text(), HasSubstr("4096"));
}

TEST_P(Refusals, RandomBytesEndOnlyTheirOwnConnection) {
  std::mt19937 random(7);
  for (int round = 0; round < 30; ++round) {
    std::string bytes = round % 2 == 0 ? magic_ : magic_ + wire::frame_of(hello_message());
    while (bytes.size() < 20'000) bytes += static_cast<char>(random());
    EXPECT_FALSE(answer_to(bytes).text().empty());
  }
}

TEST_P(Refusals, SendingFasterThanTheByteLimit) {
  pb::ClientMessage inputs;
  inputs.mutable_inputs();
  // An unknown field of 3,840 bytes.
  const std::string padded = inputs.SerializeAsString() + "\x9A\x06\x80\x1E" + std::string(3840, ' ');
  std::string bytes = magic_ + wire::frame_of(hello_message());
  for (int count = 0; count < 1500; ++count) {
    wire::append_varint(bytes, padded.size());
    bytes += padded;
  }
  const pb::Refusal refusal = answer_to(bytes);
  EXPECT_EQ(refusal.code(), pb::Refusal::TOO_FAST);
  EXPECT_THAT(refusal.text(), HasSubstr("64 KiB"));
}

TEST_P(Refusals, BytesMayComeOneAtATime) {
  RawClient client = connected();
  for (const char byte : magic_ + wire::frame_of(hello_message("Slow"))) {
    client.socket().write({&byte, 1});
    ASSERT_TRUE(bystander_.ping());  // So that the server reads each byte alone.
  }
  EXPECT_EQ(client.await(pb::ServerMessage::kWelcome).welcome().name(), "Slow");
}

INSTANTIATE_TEST_SUITE_P(PlainAndTls, Refusals, testing::Bool());

TEST(Handshake, HasADeadlineUpToTheFirstWholeFrame) {
  ConfiguredServer server("limits.handshake_seconds = 2");
  RawClient greeted(server.port());
  greeted.hello();
  RawClient silent{RawSocket(server.port())};
  RawClient silent_in_tls{RawSocket(server.port(), {.tls = true})};
  RawClient half_a_frame(server.port());
  half_a_frame.socket().write("\x10\x0A");
  RawSocket half_a_client_hello(server.port());
  half_a_client_hello.write("\x16\x03\x01");

  EXPECT_EQ(silent.await_close().code(), pb::Refusal::TIMED_OUT);
  EXPECT_EQ(silent_in_tls.await_close().code(), pb::Refusal::TIMED_OUT);
  EXPECT_EQ(half_a_frame.await_close().code(), pb::Refusal::TIMED_OUT);
  EXPECT_EQ(half_a_client_hello.read_to_end(), "");
  EXPECT_TRUE(greeted.ping());
  // None of the four has closed its end, and the server does not wait for ever.
  EXPECT_TRUE(eventually([&] { return metric(server.port(), "tenwide_connections") == 2; }));
}

}  // namespace
}  // namespace tenwide::test
