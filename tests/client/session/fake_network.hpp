#pragma once

#include <deque>
#include <functional>
#include <list>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "client/session/session.hpp"
#include "tests/support/hall_rig.hpp"

namespace tenwide::test {

/// One way of a link. As with TCP, nothing overtakes a message that is held up.
struct Weather {
  Millis delay = 100;
  Millis jitter = 0;  ///< Either side of the delay.
  Millis stall = 0;   ///< Added to one message in fifty.
};

inline constexpr Weather kRoughWeather{.delay = 100, .jitter = 40, .stall = 400};

/// Release 1.0 is today's hall, behind a wire that takes out what that release did not have.
enum class ServerRelease { Current, V10 };

/// The seeded network between one client and the hall.
class FakeWire : public client::Transport {
 public:
  FakeWire(HallRig& rig, Weather weather, std::uint64_t seed) : rig_(rig), weather_(weather), random_(seed) {}

  void open(const std::optional<text::Name>& name) override;
  void dial_again() override;
  void send(std::string bytes) override;
  void close() override;
  std::optional<client::LinkEvent> poll() override;

  /// Delivers to the hall what is due, and takes what it has sent.
  void carry();
  /// Loses all that is on its way. The client notices at once, and the server only if told.
  void cut(bool tell_server = true);
  /// The link never carries anything again, and neither end is told.
  void strand();
  /// Hands the client a message that the hall did not send.
  void deliver(const pb::ServerMessage& message);

  ServerRelease server = ServerRelease::Current;
  std::string secret = "the secret of a test";  ///< From the next link on.
  std::vector<std::string> other_secrets;
  std::vector<text::Name> stored_names;
  Millis held_until = 0;  ///< Nothing moves before this time, and nothing is lost.
  bool unreachable = false;
  bool black_hole = false;  ///< A connection that is begun meanwhile hangs for good.
  bool deaf = false;        ///< What the server sends is lost.
  bool behind = false;      ///< The hall is told that the link has a backlog.
  int writes = 0;
  int opens = 0;
  int dials = 0;  ///< Beside the opens.
  std::function<void(pb::ClientMessage&)> on_sent = [](pb::ClientMessage&) {};
  std::function<void(pb::ServerMessage&)> on_served = [](pb::ServerMessage&) {};

 private:
  Millis arrival();
  void dial();
  void send_message(pb::ClientMessage message, Millis arrives);

  HallRig& rig_;
  Weather weather_;
  std::mt19937_64 random_;
  hall::PeerId peer_ = 0;
  bool named_ = false;
  bool hanging_ = false;
  std::deque<std::pair<Millis, pb::ClientMessage>> up_;
  std::deque<std::pair<Millis, client::LinkEvent>> down_;
};

/// A real Session on a FakeWire.
struct FakeClient {
  FakeClient(HallRig& hall, const client::SessionOptions& options, Weather weather, std::uint64_t seed);

  [[nodiscard]] Millis now() const { return born + (rig.now() - born) * clock_percent / 100; }
  [[nodiscard]] const client::Model& model() const { return session.model(); }
  [[nodiscard]] const rules::Board& board() const;
  /// The own board as the server last showed it.
  [[nodiscard]] const rules::Board& served_board() const;
  void act(std::initializer_list<rules::Action> actions);

  HallRig& rig;
  Millis clock_percent = 100;
  bool frozen = false;  ///< The program is not running at all.
  FakeWire* wire;       ///< The session owns it.
  client::Session session;
  Millis born;
};

/// The real hall and any number of real sessions, on one fake clock.
class FakeWorld {
 public:
  explicit FakeWorld(const hall::GameLimits& limits = {}) : rig(limits) {}
  explicit FakeWorld(ServerRelease server, const hall::GameLimits& limits = {})
      : rig(limits), server_(server) {}

  /// Returns a client that is still connecting. With no name it can only watch and read.
  FakeClient& add(std::string_view name, Weather weather = {}, client::SessionOptions options = {});
  /// Returns a client whose solo game has begun.
  FakeClient& playing(std::string_view name, const rules::ModeId& mode, Weather weather = {},
                      const client::SessionOptions& options = {});

  void step(Millis frame = kFrame);
  void run(Millis duration);
  /// Throws if that takes a minute of the fake clock.
  void run_until(const std::function<bool()>& done);

  static constexpr Millis kFrame = 16;
  HallRig rig;

 private:
  ServerRelease server_ = ServerRelease::Current;
  std::list<FakeClient> clients_;
};

/// Places one piece well, all at once.
void place_piece(FakeClient& player);
/// Plays until the server has seen a line cleared.
void clear_a_line(FakeWorld& world, FakeClient& player);

}  // namespace tenwide::test
