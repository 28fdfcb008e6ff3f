#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "client/ui/screens/scene.hpp"

namespace tenwide::ui {

/// Notices what happens between the seats of one match, and remembers when it did.
class MatchEvents {
 public:
  static constexpr Millis kLongAgo = -1'000'000;

  struct Strike {
    std::optional<std::size_t> from;
    std::size_t to = 0;
    int rows = 0;
    Millis at = 0;
  };

  struct Exit {
    std::size_t seat = 0;
    Millis at = 0;
  };

  /// What has just happened to the seat that is shown large.
  struct Tidings {
    bool attacked = false;
    bool endangered = false;
    std::optional<std::size_t> victim;
  };

  /// The first scene that it sees has nothing new.
  Tidings observe(const Scene& scene, std::size_t large, Millis now);

  /// These are oldest first. Only attacks that are still shown are kept.
  [[nodiscard]] const std::vector<Strike>& strikes() const { return strikes_; }
  [[nodiscard]] const std::vector<Exit>& exits() const { return exits_; }
  /// When the newest message came.
  [[nodiscard]] Millis message_at() const { return message_at_; }

 private:
  struct SeatCounts {
    bool seen = false;
    bool out = false;
    int sent = 0;
    int received = 0;
    Millis sent_at = kLongAgo;
  };

  void take_attacks(const std::deque<client::SeenAttack>& attacks, Millis now);
  void infer_attacks(const Scene& scene, Millis now);
  [[nodiscard]] std::optional<std::size_t> likely_sender(const Scene& scene, std::size_t to,
                                                         Millis now) const;
  void take_chat(const std::deque<client::ChatLine>& chat, Millis now);

  std::vector<SeatCounts> seats_;
  std::vector<Strike> strikes_;
  std::vector<Exit> exits_;
  std::uint64_t last_attack_ = 0;
  Millis in_danger_at_ = kLongAgo;
  std::optional<std::size_t> messages_;
  client::ChatLine newest_;
  Millis message_at_ = kLongAgo;
};

}  // namespace tenwide::ui
