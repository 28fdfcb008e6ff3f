#include "tests/bench/server/client_pool.hpp"

#include <sys/epoll.h>

#include <algorithm>
#include <stdexcept>

namespace tenwide::bench {
namespace {

constexpr double kInputsPerSecond = 4;
/// The server allows 200 inputs a second.
constexpr Micros kShortestGap = 5500;
/// About as many pieces as random play lasts.
constexpr std::size_t kLongestHeadStart = 11;

}  // namespace

ClientPool::ClientPool(const Target& target) : target_(target), poller_(::epoll_create1(EPOLL_CLOEXEC)) {}

void ClientPool::add(Role role, bool tls) {
  Target target = target_;
  target.tls = tls;
  Client& client = *clients_.emplace_back(std::make_unique<Client>(target, std::move(role), counters_));
  if (client.role().kind != Role::Kind::Spectator) players_.push_back(&client);
  epoll_event event{.events = EPOLLIN, .data = {.ptr = &client}};
  ::epoll_ctl(poller_.get(), EPOLL_CTL_ADD, client.socket().descriptor(), &event);
}

void ClientPool::add_many(std::int64_t count, const std::function<Role(std::int64_t)>& role_of) {
  for (std::int64_t number = 1; number <= count; ++number) {
    add(role_of(number), target_.tls);
    if (number % 250 == 0 || number == count) run_until(&Client::ready);
  }
}

void ClientPool::add_players(std::int64_t count, const std::string& prefix) {
  add_many(count, [&](std::int64_t number) {
    return Role{.name = prefix + std::to_string(number),
                .head_start = static_cast<int>(pick(kLongestHeadStart))};
  });
}

void ClientPool::remove(std::size_t index) {
  std::erase(players_, clients_[index].get());
  std::erase(resting_, clients_[index].get());
  clients_[index] = std::move(clients_.back());
  clients_.pop_back();
}

void ClientPool::run(Pace pace, double seconds) {
  Micros now = micros_now();
  const Micros end = now + static_cast<Micros>(seconds * kMicrosInSecond);
  if (std::exchange(pace_, pace) != pace) {
    next_input_ = static_cast<double>(now);
    resting_.clear();
    for (Client* const player : players_) {
      if (pace == Pace::Saturating && player->answered()) act_at_random(*player);
    }
  }
  for (; now < end; now = micros_now()) {
    Micros wake = end;
    if (pace == Pace::Human && !players_.empty()) {
      send_due_inputs(now);
      wake = std::min(wake, static_cast<Micros>(next_input_));
    }
    while (!resting_.empty() && resting_.front()->sent_at() + kShortestGap <= now) {
      if (resting_.front()->answered()) act_at_random(*resting_.front());
      resting_.pop_front();
    }
    if (!resting_.empty()) wake = std::min(wake, resting_.front()->sent_at() + kShortestGap);
    poll(wake - micros_now());
  }
}

void ClientPool::run_until(const std::function<bool(const Client&)>& true_of_all) {
  const Micros end = micros_now() + 60 * kMicrosInSecond;
  while (!std::ranges::all_of(clients_, [&](const auto& client) { return true_of_all(*client); })) {
    if (micros_now() > end) throw std::runtime_error("the clients are still waiting after a minute");
    run(Pace::Idle, 0.005);
  }
}

Measurement ClientPool::measure(pid_t process, Pace pace, double seconds) {
  counters_ = {};
  const Micros start = micros_now();
  const double cpu_before = cpu_seconds_of(process);
  run(pace, seconds);
  const double cpu_seconds = cpu_seconds_of(process) - cpu_before;
  const double elapsed = static_cast<double>(micros_now() - start) / kMicrosInSecond;
  for (Client* const player : players_) player->count_overdue_steps();
  return {counters_, elapsed, cpu_seconds};
}

void ClientPool::poll(Micros timeout) {
  for (const epoll_event& event : wait_for_events(poller_.get(), timeout)) {
    Client& client = *static_cast<Client*>(event.data.ptr);
    const bool was_answered = client.answered();
    client.read(buffer_);
    if (client.socket().closed()) {
      if (!closing_allowed_)
        throw std::runtime_error("the server closed the connection of " + client.role().name);
      ::epoll_ctl(poller_.get(), EPOLL_CTL_DEL, client.socket().descriptor(), nullptr);
    } else if (pace_ == Pace::Saturating && client.answered() && !was_answered) {
      send_flat_out(client, micros_now());
    }
  }
}

/// All players together are one Poisson process, which makes each of them one too.
void ClientPool::send_due_inputs(Micros now) {
  std::exponential_distribution<double> gap(kInputsPerSecond * static_cast<double>(players_.size()) /
                                            kMicrosInSecond);
  for (int sent = 0; sent < 256 && next_input_ <= static_cast<double>(now); ++sent) {
    Client& player = *players_[pick(players_.size())];
    if (player.ready() && (player.playing() || player.role().kind != Role::Kind::RoomPlayer))
      act_at_random(player);
    next_input_ += gap(random_);
  }
}

void ClientPool::send_flat_out(Client& client, Micros now) {
  if (client.sent_at() + kShortestGap > now) return resting_.push_back(&client);
  act_at_random(client);
}

void ClientPool::act_at_random(Client& client) {
  client.act(static_cast<pb::Action>(pb::ACTION_LEFT + pick(pb::ACTION_DROP)));
}

}  // namespace tenwide::bench
