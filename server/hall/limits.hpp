#pragma once

#include <cstdint>

namespace tenwide::hall {

/// The limits that the hall keeps. Those on sockets are in server/net.
struct GameLimits {
  std::int64_t inputs_per_second = 200;
  std::int64_t input_burst = 2000;
  std::int64_t requests_per_second = 20;
  std::int64_t request_burst = 100;
  std::int64_t chats_per_minute = 30;
  std::int64_t chat_burst = 5;
  /// For each address but loopback.
  std::int64_t new_names_per_hour = 60;
  /// For each address, loopback too: behind a proxy, every guesser may come from there.
  std::int64_t wrong_codes_per_hour = 60;
  std::int64_t wrong_code_burst = 10;
  /// One-time codes, over all addresses.
  std::int64_t all_wrong_codes_per_minute = 600;
  /// Without any message from a client.
  std::int64_t idle_seconds = 900;
  std::int64_t game_hours = 24;
  /// How long a solo game waits for its player after the link drops.
  std::int64_t resume_seconds = 600;
  /// The same for a place in a room.
  std::int64_t room_seat_seconds = 20;
  /// Solo games waiting for their players. Past it, the one that has waited longest is saved as it stands.
  std::int64_t waiting_games = 20'000;
  /// Results that the store has not taken yet. Past it, no new game starts.
  std::int64_t unsaved_results = 20'000;
  std::int64_t rooms = 5000;
  /// Bots that the server runs, over all rooms.
  std::int64_t bots = 16;
  /// Hello.other_names is believed, as it may be only where all players share one computer.
  bool trusts_other_names = false;
};

}  // namespace tenwide::hall
