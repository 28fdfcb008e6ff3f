#include "tests/server/simulation/simulated_server.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "common/bot/bot.hpp"
#include "common/text/format.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/ruleset.hpp"
#include "common/wire/values.hpp"

namespace tenwide::test {
namespace {

constexpr Millis kTcpGivesUp = 60'000;
constexpr Millis kLongestSilentPlay = 3000;
/// Low enough to be reached.
constexpr hall::GameLimits kLimits{.resume_seconds = 45, .unsaved_results = 12, .rooms = 6, .bots = 4};

auto places_in(const hall::Metrics& metrics) {
  return std::tuple(metrics.tables, metrics.rooms, metrics.bots, metrics.waiting_games, metrics.peers);
}

}  // namespace

SimulatedServer::SimulatedServer(std::mt19937_64& random, Tally& tally) : random_(random), tally_(tally) {
  start_hall();
}

void SimulatedServer::start_hall() {
  hall_.emplace(static_cast<hall::Host&>(*this), kLimits, "Simulation");
}

hall::PeerId SimulatedServer::connect() {
  links_[++peers_].acknowledged_at = now_;
  hall_->connected(peers_, {.address = "127.0.0.1", .loopback = true}, now_);
  return peers_;
}

void SimulatedServer::deliver(hall::PeerId peer, const pb::ClientMessage& message) {
  link(peer).acknowledged_at = now_;
  const auto before = places_in(hall_->metrics());
  effects_.clear();
  playing_ = message.has_inputs() ? peer : 0;
  hall_->received(peer, message, now_);
  playing_ = 0;
  const bool refused = std::ranges::any_of(effects_, [&](const pb::ServerMessage& effect) {
    return effect.has_refusal() && !effect.refusal().fatal() && effect.refusal().request() != 0;
  });
  if (refused) {
    std::erase_if(effects_, [](const pb::ServerMessage& effect) { return effect.has_saving(); });
    std::string exchange = "request " + std::to_string(message.kind_case()) + " led to messages";
    for (const pb::ServerMessage& effect : effects_) exchange += " " + std::to_string(effect.kind_case());
    require(effects_.size() == 1 && places_in(hall_->metrics()) == before,
            "a refused request changes nothing", exchange);
  }
  observe();
  pass_time_until(now_);
}

void SimulatedServer::disconnect(hall::PeerId peer) {
  link(peer).closed = true;
  hall_->disconnected(peer, now_);
  links_.erase(peer);
  observe();
}

void SimulatedServer::abandon(hall::PeerId peer) {
  link(peer).silent_since = link(peer).silent_since.value_or(now_);
  abandoned_.push_back(peer);
}

void SimulatedServer::wait(Millis duration) {
  pass_time_until(now_ + duration);
  if (random_() % 3 != 0) answer();
  if (random_() % 3 != 0) serve_store();
  check_silent_links();
}

void SimulatedServer::pass_time_until(Millis time) {
  for (auto due = hall_->next_deadline(); due && *due <= time; due = hall_->next_deadline()) {
    auditor_.time_passed(std::max<Millis>(0, *due - now_));
    now_ = std::max(now_, *due);
    hall_->advance(now_);
    observe();
  }
  auditor_.time_passed(time - now_);
  now_ = time;
}

void SimulatedServer::serve_store() {
  const std::vector<store::Request> requests = std::exchange(requests_, {});
  const std::vector<store::StoreResponse> answers = database_.store().serve_all(requests);
  auditor_.store_served(requests, answers);
  answers_.insert(answers_.end(), answers.begin(), answers.end());
}

void SimulatedServer::answer() {
  for (const store::StoreResponse& event : std::exchange(answers_, {})) hall_->store_answered(event, now_);
  for (const hall::BotQuestion& question : std::exchange(questions_, {})) {
    const auto move =
        bot::choose_move(static_cast<bot::Level>(question.level), question.board, {.nodes = 50});
    hall_->bot_answered(question.request_id, move.value_or(bot::Move{}).actions, now_);
  }
  observe();
  pass_time_until(now_);
}

void SimulatedServer::check_silent_links() {
  for (const auto& [peer, end] : links_) {
    const auto mode = wire::read_ruleset(end.table);
    const bool pausable = end.table.seats_size() == 1 && end.table.has_own_seat() && (*mode)->pausable;
    if (end.closed || !pausable || now_ - end.silent_since.value_or(now_) <= kLongestSilentPlay) continue;
    require(!auditor_.running(end.table.game_id()), "a silent link pauses its game", end.table.game_id());
  }
  std::erase_if(abandoned_, [&](hall::PeerId peer) {
    if (!link(peer).closed && now_ - *link(peer).silent_since < kTcpGivesUp) return false;
    disconnect(peer);
    return true;
  });
}

void SimulatedServer::set_fault(FaultyDatabase::Fault fault) {
  database_.set_fault(fault);
  sound_since_ = fault == FaultyDatabase::Fault::None ? sound_since_.value_or(now_) : std::optional<Millis>();
}

void SimulatedServer::restart(bool orderly) {
  if (orderly) {
    hall_->shut_down(now_);
    // The storage may mend just in time for the last writes.
    if (random_() % 2 == 0) set_fault(FaultyDatabase::Fault::None);
    serve_store();
  }
  const bool whole = orderly && sound_since_;
  for (auto& [peer, end] : links_) end.closed = true;
  requests_.clear();
  answers_.clear();
  questions_.clear();
  database_.reopen();
  sound_since_ = now_;

  const std::vector<store::Progress> unfinished = database_.store().unfinished();
  start_hall();
  restoring_ = true;
  for (const store::Progress& game : unfinished) require(hall_->restore(game, now_), "a checkpoint is whole");
  restoring_ = false;
  auditor_.check_restart(whole, unfinished, hall_->live_games(0, SIZE_MAX));
  for (const store::Request& request : requests_) auditor_.store_asked(request);
  observe();
}

void SimulatedServer::send(hall::PeerId peer, const hall::Frames& frames, hall::Slot /*slot*/) {
  const auto found = links_.find(peer);
  if (found == links_.end() || found->second.closed) return;
  SimulatedLink& end = found->second;
  end.unacknowledged = end.silent_since.has_value();
  if (!end.silent_since) end.acknowledged_at = now_;
  auditor_.check_secrecy(*frames);
  wire::FrameDecoder decoder(wire::kMaxServerFrame);
  std::string_view rest = *frames;
  while (const auto frame = decoder.next(rest)) {
    pb::ServerMessage& message = end.arrived.emplace_back();
    require(wire::parse(message, *frame), "every frame is a message");
    audit(peer, message);
    effects_.push_back(message);
  }
}

void SimulatedServer::audit(hall::PeerId peer, const pb::ServerMessage& message) {
  if (message.has_table()) link(peer).table = message.table();
  if (message.has_saving()) auditor_.check_saving(message.saving());
  if (message.has_replay()) auditor_.note_replay(message.replay());
  if (message.has_result()) auditor_.note_result(message.result());
  if (message.snapshot().has_ack()) {
    auditor_.check_clock(link(peer).table.game_id(), message.snapshot(), peer == playing_);
  }
  if (!message.has_refusal()) return;
  ++tally_[pb::Refusal::Code_Name(message.refusal().code())];
  require(message.refusal().code() != pb::Refusal::TIMED_OUT || link(peer).silent_since,
          "a client that only has nothing to say is not silent");
}

void SimulatedServer::close(hall::PeerId peer, std::string_view /*reason*/) {
  link(peer).closed = true;
}

Millis SimulatedServer::silent_for(hall::PeerId peer) {
  const SimulatedLink& end = link(peer);
  return end.silent_since && end.unacknowledged ? now_ - end.acknowledged_at : 0;
}

void SimulatedServer::ask_store(store::Request request) {
  if (!restoring_) auditor_.store_asked(request);
  requests_.push_back(std::move(request));
}

/// The hall draws a game's id, and then its seed.
std::string SimulatedServer::random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random_());
  if (count == wire::kGameIdBytes) auditor_.game_began(text::to_hex(bytes));
  if (count == wire::kSeedBytes) auditor_.seed_drawn(bytes);
  return bytes;
}

}  // namespace tenwide::test
