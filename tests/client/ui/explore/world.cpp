#include "tests/client/ui/explore/world.hpp"

#include <deque>
#include <stdexcept>
#include <utility>

#include "common/wire/address.hpp"
#include "server/store/season_admin.hpp"

namespace tenwide::explore {

/// The window's end of a link.
class World::Wire : public test::FakeWire {
 public:
  Wire(World& world, const std::optional<wire::Address>& address)
      : FakeWire(address ? world.dedicated.rig : world.local.rig, {.delay = 0}, 1),
        world_(world),
        address_(address) {
    world_.wires_.push_back(this);
    server = world.release;
    on_sent = [&world](pb::ClientMessage& message) {
      ++world.messages_sent;
      if (message.has_focus()) world.focused_seat = message.focus().seat();
    };
    on_served = [](const pb::ServerMessage& message) {
      const pb::Refusal& refusal = message.refusal();
      if (refusal.code() == pb::Refusal::MALFORMED || refusal.code() == pb::Refusal::OUT_OF_TURN) {
        throw std::logic_error("the window broke the protocol: " + refusal.text());
      }
    };
  }
  ~Wire() override { std::erase(world_.wires_, this); }

  void open(const std::optional<text::Name>& name) override {
    first_event_ = address_ ? std::exchange(world_.first_event_, std::nullopt) : std::nullopt;
    unreachable = address_ && (address_->host != kAddress || world_.now() < world_.server_back_at_);
    FakeWire::open(name);
  }

  /// As with a socket, what is queued still goes out.
  void close() override {
    carry();
    FakeWire::close();
    arriving_.clear();
  }

  std::optional<client::LinkEvent> poll() override {
    // Longer than a frame, so that every screen is seen waiting for its answer.
    constexpr Millis kLatency = 30;
    while (auto event = FakeWire::poll())
      arriving_.emplace_back(world_.now() + kLatency, altered(std::move(*event)));
    if (arriving_.empty() || arriving_.front().first > world_.now()) return std::nullopt;
    client::LinkEvent event = std::move(arriving_.front().second);
    arriving_.pop_front();
    return event;
  }

 private:
  client::LinkEvent altered(client::LinkEvent event) {
    const auto* usual = std::get_if<client::Opened>(&event);
    if (usual == nullptr || !first_event_) return event;
    auto* wanted = std::get_if<client::Opened>(&*first_event_);
    if (wanted != nullptr && (wanted->secret.empty() || usual->secret.empty()))
      wanted->secret = usual->secret;
    return *std::exchange(first_event_, std::nullopt);
  }

  std::deque<std::pair<Millis, client::LinkEvent>> arriving_;
  World& world_;
  std::optional<wire::Address> address_;
  std::optional<client::LinkEvent> first_event_;
};

World::World(std::uint64_t seed) : dice(seed) {
  local.rig.wait(now() - local.rig.now());
  for (const char* season : {"Winter", "WWWWWWWWWWWWWWWWWWWW"})
    store::start_season(dedicated.rig.folder(), *text::parse_name(season), dedicated.rig.unix_time());
  dedicated.rig.hear_of_commands();
}

std::unique_ptr<client::Transport> World::transport_to(const std::optional<wire::Address>& address) {
  return std::make_unique<Wire>(*this, address);
}

void World::advance(Millis duration) {
  dedicated.rig.storage_fails = local.rig.storage_fails = now() < storage_back_at_;
  if (std::exchange(dedicated.rig.drain_is_over, false)) dedicated.rig.restart(true);
  crowd.play();
  dedicated.step(duration);
  local.step(now() - local.rig.now());
  for (Wire* wire : wires_) wire->carry();
}

void World::drop_link(bool tell_server) {
  for (Wire* wire : wires_) wire->cut(tell_server);
}

void World::silence_link(Millis duration) {
  for (Wire* wire : wires_) wire->held_until = now() + duration;
}

void World::reconnect_to(client::LinkEvent first_event) {
  first_event_ = std::move(first_event);
  drop_link(true);
}

void World::recover() {
  first_event_.reset();
  server_back_at_ = storage_back_at_ = 0;
  silence_link(0);
}

void World::take_down_for(Millis duration) {
  server_back_at_ = now() + duration;
  dedicated.rig.restart(dice.one_in(2));
}

}  // namespace tenwide::explore
