#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/hall/hall.hpp"
#include "server/web/metrics.hpp"

namespace tenwide::web {

/// What the routes need from the rest of the server.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual void ask_store(store::Request request) = 0;
  [[nodiscard]] virtual pb::Games live_games(std::size_t offset, std::size_t most) const = 0;
  [[nodiscard]] virtual pb::Rooms live_rooms(std::size_t offset, std::size_t most) const = 0;
  [[nodiscard]] virtual std::optional<store::GameSummary> live_game(const std::string& game_id) const = 0;
  [[nodiscard]] virtual std::span<const pb::Season> seasons() const = 0;
  [[nodiscard]] virtual bool bans(const ip::IpAddress& address) const = 0;
  [[nodiscard]] virtual hall::HallStatus status() const = 0;
  [[nodiscard]] virtual std::vector<Metric> metrics() const = 0;
};

}  // namespace tenwide::web
