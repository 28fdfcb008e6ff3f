// Any messages from a few peers, with drops, waits and a faulty store: the hall sends only valid snapshots,
// every result that it stores plays out from its replay, and in the end it lets go of everything.
#include "server/hall/hall.hpp"

#include <array>
#include <deque>
#include <map>
#include <random>

#include "common/replay/playback.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/ruleset.hpp"
#include "common/wire/snapshot.hpp"
#include "common/wire/values.hpp"
#include "tests/fuzz/fuzzing.hpp"

namespace tenwide::fuzz {
namespace {

constexpr std::array kNames{"a", "b", "c", "A", ""};

class HallRun : private hall::Host {
 public:
  explicit HallRun(FuzzedDataProvider& input) : input_(input) {
    hall_.store_answered(store::CommunityState{.moderators = {"b"}}, now_);
    for (std::size_t line = 0; line < peers_.size(); ++line) connect(line);
  }

  void run() {
    while (input_.remaining_bytes() > 0) step();
    for (const hall::PeerId peer : peers_) hall_.disconnected(peer, now_);
    storage_fails_ = false;
    for (int round = 0; round < 4; ++round) wait(30'000);
    const hall::Metrics left = hall_.metrics();
    require(
        left.peers + left.tables + left.rooms + left.bots + left.waiting_games + left.unsaved_results == 0,
        "nothing outlives its players");
  }

 private:
  void step() {
    const std::size_t line = pick(input_, peers_.size() - 1);
    switch (pick(input_, 15)) {
      case 0: return hall_.disconnected(peers_[line], now_);
      case 1: return connect(line);
      case 2: return wait(pick(input_, 255) * Millis{100});
      case 3: return wait(pick(input_, 255));
      case 4: storage_fails_ = input_.ConsumeBool(); return;
      case 5:
        if (input_.ConsumeBool()) return hall_.store_answered(store::Order{.act = some_act()}, now_);
        return hall_.store_answered(store::AdminChanges{.banned = {{"c", {}}}}, now_);
      case 6:
      case 7:
      case 8: return hall_.received(peers_[line], some_inputs(), now_);
      default: return hall_.received(peers_[line], some_request(), now_);
    }
  }

  void connect(std::size_t line) {
    hall_.disconnected(peers_[line], now_);
    peers_[line] = ++connections_;
    hall_.connected(peers_[line], {.address = "somewhere"}, now_);
    pb::ClientMessage message;
    message.mutable_hello()->set_protocol_version(wire::kProtocolVersion);
    message.mutable_hello()->set_name(kNames[line]);
    message.mutable_hello()->set_secret(std::string(16, 's'));
    message.mutable_hello()->set_trail_ms(line * 500);
    if (line > 0) message.mutable_hello()->add_features(pb::FEATURE_RULESETS);
    if (line > 0) message.mutable_hello()->add_features(pb::FEATURE_ROOM_RULES);
    if (line > 0) message.mutable_hello()->add_features(pb::FEATURE_PROFILES);
    if (line > 0) message.mutable_hello()->add_features(pb::FEATURE_MODERATION);
    hall_.received(peers_[line], message, now_);
    if (connections_ <= peers_.size()) wait(0);
  }

  pb::ClientMessage some_inputs() {
    pb::ClientMessage message;
    for (std::uint32_t count = 1 + pick(input_, 15); count > 0; --count) {
      pb::Input& entry = *message.mutable_inputs()->add_inputs();
      const std::uint32_t choice = pick(input_, 255);
      entry.set_action(static_cast<pb::Action>(choice % pb::Action_ARRAYSIZE));
      if (choice >= 224) entry.set_stamp_ms(pick(input_, 65'535));
    }
    return message;
  }

  pb::Moderate some_act() {
    pb::Moderate act;
    act.set_act(static_cast<pb::Moderate::Act>(pick(input_, pb::Moderate::Act_MAX)));
    act.set_subject(kNames[pick(input_, kNames.size() - 1)]);
    act.set_text(act.subject());
    return act;
  }

  /// Mostly near to something sensible, since random bytes seldom name a room or a player.
  pb::ClientMessage some_request() {
    pb::ClientMessage message;
    const auto mode = static_cast<pb::Mode>(pick(input_, 3));
    const std::string name = kNames[pick(input_, kNames.size() - 1)];
    switch (pick(input_, 10)) {
      case 0: message.mutable_play()->set_mode(mode); break;
      case 1: message.mutable_watch()->set_name(name); break;
      case 2: message.mutable_add_bot()->set_pieces_per_minute(10 + pick(input_, 255)); break;
      case 3:
        message.mutable_join_room()->set_name(name);
        message.mutable_join_room()->set_create(mode);
        message.mutable_join_room()->set_ready(true);
        break;
      case 5: {
        const auto& all = modes::built_in().all();
        wire::write_mode(*all[pick(input_, all.size() - 1)], *message.mutable_play());
        message.set_id(1);
        break;
      }
      case 4: message.mutable_resume()->set_game_id(last_game_); break;
      case 6: {
        pb::RoomRules& rules = *message.mutable_set_rules()->mutable_rules();
        rules.set_first_to(pick(input_, 2));
        rules.set_teams(pick(input_, 2));
        rules.set_winner_stays(rules.teams() == 0);
        rules.set_previews(pick(input_, 2));
        break;
      }
      case 7: message.mutable_quick_match()->set_against_bot(pick(input_, 3) == 0); break;
      case 8: *message.mutable_moderate() = some_act(); break;
      default: break;
    }
    std::string bytes = message.SerializeAsString();
    if (bytes.empty() || input_.ConsumeBool()) {
      const std::string body = input_.ConsumeRandomLengthString(pick(input_, 15));
      wire::append_varint(bytes, pick(input_, pb::ClientMessage::kModerate) << 3 | 2);
      wire::append_varint(bytes, body.size());
      bytes += body;
    }
    if (!wire::parse(message, bytes)) message.mutable_ping();
    return message;
  }

  void wait(Millis duration) {
    for (int part = 0; part < 4; ++part) {
      now_ += duration / 4;
      hall_.advance(now_);
      for (; !answers_.empty(); answers_.pop_front()) hall_.store_answered(answers_.front(), now_);
      for (const std::uint64_t request_id : std::exchange(bot_tickets_, {})) {
        hall_.bot_answered(request_id, std::array{rules::kActions[request_id % 7], rules::Action::Drop},
                           now_);
      }
    }
  }

  void send(hall::PeerId peer, const hall::Frames& frames, hall::Slot /*slot*/) override {
    wire::FrameDecoder decoder(wire::kMaxServerFrame);
    std::string_view rest = *frames;
    pb::ServerMessage message;
    while (const auto frame = decoder.next(rest)) {
      require(wire::parse(message, *frame), "what is sent parses");
      if (message.has_table()) {
        modes_[peer] = wire::read_ruleset(message.table()).value();
        last_game_ = message.table().game_id();
      }
      if (!message.has_snapshot()) continue;
      require(wire::read_snapshot(message.snapshot(), modes_.at(peer)).has_value(),
              "a client takes any snapshot");
    }
  }

  void ask_store(store::Request request) override {
    if (const auto* claim = std::get_if<store::Claim>(&request)) {
      answers_.emplace_back(
          store::Claimed{claim->request_id, store::Claimed::Status::Known, claim->name.shown});
    } else if (const auto* checkpoint = std::get_if<store::Checkpoint>(&request)) {
      for (const store::Progress& game : checkpoint->games) {
        if (!storage_fails_)
          events_[game.game_id].replace(game.events.offset, std::string::npos, game.events.bytes);
      }
      answers_.emplace_back(store::Checkpointed{checkpoint->request_id, !storage_fails_});
    } else if (auto* record = std::get_if<store::Record>(&request)) {
      const std::string& game_id = record->replay.game_id();
      record->replay.mutable_seats(0)->mutable_events()->insert(0, events_[game_id], 0,
                                                                record->events_offset);
      require(static_cast<bool>(replay::verify(record->replay)), "a recorded game verifies");
      answers_.emplace_back(store::Recorded{.game_id = game_id, .stored = !storage_fails_});
    } else if (const auto* top = std::get_if<store::FindTop>(&request)) {
      answers_.emplace_back(
          store::TopFound{top->request_id, storage_fails_ ? std::nullopt : std::optional(pb::Top())});
    }
  }

  void close(hall::PeerId /*peer*/, std::string_view /*reason*/) override {}
  Millis silent_for(hall::PeerId peer) override { return peer % 3 == 0 ? 5000 : 0; }
  void ask_bot(hall::BotQuestion question) override { bot_tickets_.push_back(question.request_id); }
  std::int64_t unix_time() override { return now_; }
  std::string random_bytes(std::size_t count) override {
    std::string bytes(count, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random_());
    return bytes;
  }

  FuzzedDataProvider& input_;
  std::minstd_rand random_;
  Millis now_ = 0;
  hall::PeerId connections_ = 0;
  std::array<hall::PeerId, kNames.size()> peers_{};
  std::map<hall::PeerId, rules::SharedRuleset> modes_;
  std::string last_game_;
  bool storage_fails_ = false;
  std::map<std::string, std::string> events_;
  std::deque<store::StoreResponse> answers_;
  std::vector<std::uint64_t> bot_tickets_;
  hall::Hall hall_{
      *this, {.resume_seconds = 30, .waiting_games = 2, .unsaved_results = 3, .rooms = 2, .bots = 3}, ""};
};

}  // namespace
}  // namespace tenwide::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  tenwide::fuzz::HallRun(input).run();
  return 0;
}
