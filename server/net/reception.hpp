#pragma once

#include <optional>
#include <string>

#include "server/net/gate.hpp"
#include "server/net/listener.hpp"
#include "server/net/protocol.hpp"

namespace tenwide::net {

/// Reads a connection's first bytes, and hands it over to the protocol that they open.
class Reception final : public Protocol {
 public:
  Reception(Link& link, const Services& services, std::optional<Rebuff> rebuff)
      : link_(link), services_(services), rebuff_(rebuff) {}

  void received(std::string_view bytes) override;
  void drained() override {}
  /// In the game protocol, for want of knowing better.
  void refuse(pb::Refusal::Code code, std::string_view text) override;
  void ended() override {}

 private:
  void hand_over(std::unique_ptr<Protocol> next, std::string_view bytes);

  Link& link_;
  const Services& services_;
  std::optional<Rebuff> rebuff_;
  std::string opening_;
};

}  // namespace tenwide::net
