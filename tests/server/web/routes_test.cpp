#include "server/web/routes.hpp"

#include <gmock/gmock.h>

#include <deque>
#include <stdexcept>
#include <utility>

#include "server/web/http.hpp"
#include "tests/server/web/browser.hpp"

/// What a real server cannot be made to do quickly: a replay of many parts, and a store that fails.
namespace tenwide::web {
namespace {

class ScriptedSite : public testing::Test, private Backend, private net::Transport, private hall::Host {
 protected:
  void request(const std::string& target) {
    session_->received("GET " + target + " HTTP/1.1\r\nHost: a\r\n\r\n");
  }

  void answer_with_part_of(const std::string& file) {
    const auto asked = std::get<store::FindReplay>(asked_.at(0));
    asked_.pop_front();
    store::ReplayFound found{asked.request_id, store::ReplayFound::Outcome::Found};
    found.part.set_total(file.size());
    found.part.set_data(file.substr(asked.offset, asked.most));
    EXPECT_TRUE(routes_.store_answered(found));
  }

  [[nodiscard]] test::HttpAnswer answer() const {
    std::string_view bytes = written_;
    return test::take_http_answer(bytes);
  }

  const std::string replay_path_ = "/api/replays/" + std::string(24, 'a');
  std::deque<store::Request> asked_;
  std::string written_;
  std::size_t backlog_ = 0;
  Millis silence_ = 0;
  hall::PeerId welcomed_ = 0;
  bool finished_ = false;
  bool failing_ = false;
  bool store_throws_ = false;
  net::RemoteHost remote_{"192.0.2.1"};
  net::Traffic traffic_;
  net::Loop loop_;
  hall::Hall hall_{*this, {}, ""};
  gateway::HallBridge bridge_{loop_, hall_, traffic_, {}};
  Routes routes_{*this, {}};
  std::unique_ptr<net::Protocol> session_ = open_http(loop_, *this, routes_, bridge_);

 private:
  void ask_store(store::Request request) override {
    asked_.push_back(std::move(request));
    if (store_throws_) throw std::runtime_error("a fault");
  }
  [[nodiscard]] pb::Games live_games(std::size_t, std::size_t) const override { return {}; }
  [[nodiscard]] pb::Rooms live_rooms(std::size_t, std::size_t) const override { return {}; }
  [[nodiscard]] std::optional<store::GameSummary> live_game(const std::string&) const override { return {}; }
  [[nodiscard]] std::span<const pb::Season> seasons() const override { return {}; }
  [[nodiscard]] bool bans(const ip::IpAddress&) const override { return false; }
  [[nodiscard]] hall::HallStatus status() const override { return {.storage_failing = failing_}; }
  [[nodiscard]] std::vector<Metric> metrics() const override { return {}; }

  void write(std::string_view bytes) override { written_ += bytes; }
  [[nodiscard]] std::size_t backlog() const override { return backlog_; }
  [[nodiscard]] Millis silent_for() override { return silence_; }
  void finish(std::string_view) override {
    finished_ = true;
    loop_.stop();
  }
  void established() override {}
  [[nodiscard]] const net::RemoteHost& remote() const override { return remote_; }
  [[nodiscard]] bool encrypted() const override { return false; }
  void await_request() override {}
  void finish_soon(std::string_view) override {}
  bool allows_request() override { return true; }
  std::unique_ptr<net::Protocol> switch_protocol(std::unique_ptr<net::Protocol> next) override {
    return std::exchange(session_, std::move(next));
  }

  void send(hall::PeerId peer, const hall::Frames&, hall::Slot) override {
    welcomed_ = peer;
    if (silence_ > 0) loop_.stop();
  }
  void close(hall::PeerId, std::string_view) override {}
  Millis silent_for(hall::PeerId) override { return 0; }
  void ask_bot(hall::BotQuestion) override {}
  std::string random_bytes(std::size_t) override { return {}; }
  std::int64_t unix_time() override { return 0; }
};

TEST_F(ScriptedSite, ALongReplayIsFetchedOnlyAsFastAsThePeerTakesIt) {
  std::string file;
  while (file.size() < 150'000) file += std::to_string(file.size());
  request(replay_path_);
  backlog_ = 1;
  answer_with_part_of(file);
  EXPECT_TRUE(asked_.empty());
  backlog_ = 0;
  session_->drained();
  while (!asked_.empty()) answer_with_part_of(file);
  EXPECT_EQ(answer().body, file);
  EXPECT_FALSE(finished_);
}

TEST_F(ScriptedSite, AReplayThatGoesMissingHalfWayEndsTheConnectionShort) {
  request(replay_path_);
  answer_with_part_of(std::string(100'000, 'x'));
  routes_.store_answered(store::ReplayFound{std::get<store::FindReplay>(asked_.at(0)).request_id,
                                            store::ReplayFound::Outcome::Missing});
  EXPECT_TRUE(finished_);
  EXPECT_EQ(answer().body, std::string(64 << 10, 'x'));
}

TEST_F(ScriptedSite, AnAnswerForAPeerThatHasGoneIsDropped) {
  request(replay_path_);
  session_.reset();
  answer_with_part_of("replay");
  EXPECT_EQ(written_, "");
}

TEST_F(ScriptedSite, AStoreThatCannotBeReadIsUnavailableAndTheHallsAnswersAreLeftToIt) {
  request("/api/top");
  EXPECT_FALSE(routes_.store_answered(store::TopFound{1}));
  routes_.store_answered(store::TopFound{std::get<store::FindTop>(asked_.at(0)).request_id});
  EXPECT_EQ(answer().status, 503);
}

TEST_F(ScriptedSite, AnExceptionInAnsweringForTheStoreEndsTheConnection) {
  request("/api/top");
  const store::RequestId request_id = std::get<store::FindTop>(asked_.at(0)).request_id;
  EXPECT_TRUE(routes_.store_answered(store::ReplayFound{request_id})) << "which is not what was asked for";
  EXPECT_TRUE(finished_);
  EXPECT_EQ(written_, "");
}

TEST_F(ScriptedSite, AnExceptionFromAWebSocketsMessageEndsTheConnectionAndNotTheLoop) {
  pb::ClientMessage top;
  top.mutable_top();
  const std::string frames = wire::frame_of(test::hello_message()) + wire::frame_of(top);
  store_throws_ = true;
  session_->received(test::upgrade_request() + test::websocket_frame(test::kBinaryOpcode, frames));
  EXPECT_NO_THROW(loop_.run());
  EXPECT_TRUE(finished_);
  EXPECT_EQ(asked_.size(), 1U);
  session_->ended();
}

TEST_F(ScriptedSite, AGameIsNotCalledUnknownWhileItsResultMayBeWaitingToBeStored) {
  failing_ = true;
  request("/api/games/" + std::string(24, 'a'));
  routes_.store_answered(store::ResultFound{std::get<store::FindResult>(asked_.at(0)).request_id});
  EXPECT_EQ(answer().status, 503);
}

TEST_F(ScriptedSite, TheHallLearnsOfAWebSocketsSilenceFromItsTransport) {
  const std::string hello = wire::frame_of(test::hello_message());
  silence_ = 1500;
  session_->received(test::upgrade_request() + test::websocket_frame(test::kBinaryOpcode, hello));
  loop_.run();
  EXPECT_EQ(bridge_.silent_for(welcomed_), 1500);
  session_->ended();
}

TEST_F(ScriptedSite, HealthReportsFailingStorage) {
  failing_ = true;
  request("/healthz");
  EXPECT_EQ(answer().status, 503);
}

TEST_F(ScriptedSite, MetricsAreClosedToOtherMachines) {
  request("/metrics");
  EXPECT_EQ(answer().status, 403);
}

}  // namespace
}  // namespace tenwide::web
