#include "server/gateway/node_links.hpp"

#include <fmt/format.h>

#include <functional>

#include "common/wire/address.hpp"
#include "proto/cluster.pb.h"

namespace tenwide::gateway {
namespace {

constexpr Millis kKeepAliveInterval = 500;

}  // namespace

NodeLinks::NodeLinks(net::Loop& loop, net::Log& log, hall::Hall& hall, HallBridge& bridge,
                     const Settings& settings)
    : loop_(loop),
      log_(log),
      hall_(hall),
      bridge_(bridge),
      node_(settings.node),
      longest_silence_(settings.longest_silence),
      links_(loop, log, settings.endpoint, settings.pem,
             {std::bind_front(&NodeLinks::received, this), std::bind_front(&NodeLinks::ended, this)}) {
  keep_alive();
}

void NodeLinks::send_to_host(const store::NodeAddress& node, const pb::ToHost& message) {
  auto [dialled, is_new] = dialled_.try_emplace(node.id);
  if (is_new) {
    const wire::Address address = wire::parse_address(node.address).value_or(wire::Address{});
    dialled->second = links_.dial({address.host, address.port});
    open_[dialled->second] = {node, loop_.now()};
    pb::ToHost greeting;
    greeting.set_node(node.id);
    links_.send(dialled->second, wire::frame_of(greeting));
  }
  links_.send(dialled->second, wire::frame_of(message));
}

void NodeLinks::send_to_entry(hall::LinkId link, const pb::ToEntry& message) {
  links_.send(link, wire::frame_of(message));
}

void NodeLinks::received(net::PrivateLinks::Id id, std::string_view bytes) {
  if (stopped_) return;
  OpenLink& link = open_[id];
  link.heard_at = loop_.now();
  bool understood = true;
  while (understood) {
    const std::optional<std::string_view> frame = link.decoder.next(bytes);
    if (!frame) break;
    understood = frame->empty() || deliver(id, link, *frame);
  }
  if (!understood || link.decoder.too_large())
    links_.close(id, "it sent what is not a message for this node");
  bridge_.flush();
}

bool NodeLinks::deliver(net::PrivateLinks::Id id, OpenLink& link, std::string_view frame) {
  if (link.host) {
    pb::ToEntry message;
    if (!wire::parse(message, frame)) return false;
    hall_.from_host(message, loop_.now());
    return true;
  }
  pb::ToHost message;
  if (!wire::parse(message, frame)) return false;
  // A node that has died may have had this address.
  if (!link.greeted) return link.greeted = message.node() == node_;
  hall_.from_entry(id, message, loop_.now());
  return true;
}

void NodeLinks::ended(net::PrivateLinks::Id id, const std::string& cause) {
  const auto entry = open_.extract(id);
  if (entry.empty() || stopped_) return;
  if (const std::optional<store::NodeAddress>& host = entry.mapped().host) {
    log_.about(host->address, net::LogLevel::Warning,
               fmt::format("the link to this node has ended: {}", cause));
    dialled_.erase(host->id);
    hall_.host_lost(host->id, loop_.now());
  } else {
    hall_.entry_lost(id, loop_.now());
  }
  bridge_.flush();
}

void NodeLinks::keep_alive() {
  timer_.set(loop_.now() + kKeepAliveInterval);
  for (const auto& [id, link] : open_) {
    if (loop_.now() - link.heard_at > longest_silence_)
      links_.close(id, "it has been silent for longer than a lease");
    links_.send(id, wire::frame_of(pb::ToHost()));
  }
}

}  // namespace tenwide::gateway
