#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <optional>
#include <stdexcept>

#include "server/app/server.hpp"
#include "tests/support/process.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::app {
namespace {

/// A whole server whose generator and bots can be made to throw, with one solo game under way.
class Exceptions : public testing::Test {
 protected:
  Exceptions() {
    start();
    bystander_.emplace(server_->address().port).hello("Ann");
    game_id_ = bystander_->play().game_id();
  }
  ~Exceptions() override { server_->stop(); }

  void start() {
    const auto random_bytes = [this](std::size_t count) {
      if (generator_fails_) throw std::runtime_error("no entropy");
      return system_random_bytes(count);
    };
    const auto search = [](auto&&...) -> std::optional<bot::Move> { throw 7; };
    server_.emplace(Config{.listen = {"127.0.0.1", 0},
                           .data = folder_.path(),
                           .log_level = net::LogLevel::Off,
                           .tls = false},
                    Dependencies{random_bytes, search});
    stopped_well_ = std::async(std::launch::async, [this] { return server_->run(); });
  }

  test::RawClient join_room(const std::string& name) {
    test::RawClient member(server_->address().port);
    member.hello(name);
    pb::ClientMessage message;
    message.mutable_join_room()->set_name("Den");
    message.mutable_join_room()->set_create(pb::MODE_VERSUS);
    message.mutable_join_room()->set_ready(true);
    member.send(message);
    member.await(pb::ServerMessage::kJoined);
    return member;
  }

  /// A checkpoint has the game's time, so no earlier one can pass for the last.
  void expect_an_orderly_stop_for(const std::string& fault) {
    std::uint32_t seen_until = 0;
    pb::ServerMessage last;
    while (const auto message = bystander_->read()) {
      last = *message;
      seen_until = std::max(seen_until, last.snapshot().time_ms());
    }
    EXPECT_EQ(last.refusal().code(), pb::Refusal::SHUTTING_DOWN);
    EXPECT_FALSE(stopped_well_.get());
    EXPECT_EQ(server_->fault(), fault);

    generator_fails_ = false;
    start();
    test::RawClient again(server_->address().port);
    ASSERT_EQ(again.hello("Ann").resumable().game_id(), game_id_);
    pb::ClientMessage resume;
    resume.mutable_resume();
    again.send(resume);
    EXPECT_GE(again.await(pb::ServerMessage::kSnapshot).snapshot().time_ms(), seen_until);
  }

  test::TempFolder folder_;
  std::atomic<bool> generator_fails_ = false;
  std::optional<Server> server_;
  std::future<bool> stopped_well_;
  std::optional<test::RawClient> bystander_;
  std::string game_id_;
};

TEST_F(Exceptions, OneFromARequestEndsOnlyThatConnection) {
  test::RawClient player(server_->address().port);
  player.hello("Bo");
  generator_fails_ = true;
  EXPECT_THROW(player.play(), std::runtime_error);
  EXPECT_FALSE(player.read());
  EXPECT_EQ(bystander_->act(pb::ACTION_DROP).locks(), 1U);
  server_->stop();
  EXPECT_TRUE(stopped_well_.get());
}

TEST_F(Exceptions, OneFromAStoreEventStopsTheServerInOrder) {
  bystander_->act(pb::ACTION_DROP);
  generator_fails_ = true;
  // A request that comes with the hello is served when the store has answered for the name.
  pb::ClientMessage play;
  play.mutable_play();
  test::RawClient player(server_->address().port);
  player.socket().write(wire::frame_of(test::hello_message("Bo")) + wire::frame_of(play));
  expect_an_orderly_stop_for("no entropy");
}

TEST_F(Exceptions, OneFromATimerStopsTheServerInOrder) {
  bystander_->act(pb::ACTION_DROP);
  const test::RawClient first = join_room("Bo");
  const test::RawClient second = join_room("Cy");
  generator_fails_ = true;  // The end of the countdown needs a seed.
  expect_an_orderly_stop_for("no entropy");
}

TEST_F(Exceptions, OneFromABotsSearchStopsTheServerInOrder) {
  bystander_->act(pb::ACTION_DROP);
  test::RawClient host = join_room("Bo");
  pb::ClientMessage message;
  message.mutable_add_bot()->set_pieces_per_minute(60);
  host.send(message);
  expect_an_orderly_stop_for("an exception of an unknown type");
}

}  // namespace
}  // namespace tenwide::app
