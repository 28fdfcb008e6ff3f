#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "server/hall/bot_player.hpp"
#include "server/hall/room_chat.hpp"
#include "server/hall/tables.hpp"

namespace tenwide::pb {
class ParkedRoom;
}  // namespace tenwide::pb

namespace tenwide::hall {

class Room;

struct RoomSettings {
  /// Throws Refused unless a room can have these.
  void take_rules(const Context& context, const std::optional<rules::ModeId>& mode_id,
                  const pb::RoomRules& wanted, std::size_t places);
  /// By which it is joined.
  [[nodiscard]] std::string key() const { return code.empty() ? name.key : checked_name(code).key; }

  text::Name name;
  std::string code;              ///< Empty for a public room.
  rules::SharedRuleset ruleset;  ///< The mode, as `room_rules` change it.
  pb::RoomRules room_rules;
  std::size_t capacity = rules::kMaxSeats;
  bool quick = false;
  bool rated = false;
};

/// What all rooms share.
struct RoomServices {
  Context& context;
  Tables& tables;
  ResultSaver& results;
  BotQuestions bot_questions;
  std::unordered_map<std::string, Room*> room_of_name;
  std::vector<Room*> room_of_bot;        ///< Once for each bot that the server runs.
  std::function<void(Room&)> on_change;  ///< It must not call into the room, but to read it.
  std::function<void(Room&)> on_empty;
};

pb::ServerMessage left_message(bool removed);

/// People and bots who play match after match. It lasts as long as a client has a place in it.
class Room {
 public:
  struct Member {
    [[nodiscard]] bool is_client() const { return !run_here; }
    [[nodiscard]] bool will_play() const { return ready && !away_until; }

    std::uint32_t id = 0;
    text::Name name;
    bool bot = false;
    std::optional<BotSettings> run_here;  ///< For a bot that the server runs.
    Peer* peer = nullptr;
    std::optional<Millis> away_until;
    bool ready = false;
    bool sitting_out = false;
    rules::Entrant entrant;
    std::uint32_t wins = 0;
    std::optional<std::size_t> seat;             ///< In the match under way.
    std::vector<pb::ServerMessage> missed_chat;  ///< The latest that was said while it was away.
  };

  Room(RoomServices& services, RoomSettings settings);

  [[nodiscard]] const RoomSettings& settings() const { return settings_; }
  [[nodiscard]] std::size_t size() const { return members_.size(); }
  [[nodiscard]] pb::Rooms::Entry entry() const;
  /// The name must have a place here, as for `resume`, `give_up` and `holder`.
  [[nodiscard]] pb::Resumable resumable(const std::string& key);
  [[nodiscard]] Peer* holder(const std::string& key) { return member_named(key).peer; }
  /// With the name's handicap.
  [[nodiscard]] rules::SharedRuleset ruleset_of(const std::string& key);
  /// The player who is alone in a quick match's room, and ready for another opponent.
  [[nodiscard]] Peer* waiting_player() const;
  [[nodiscard]] bool closes_without(const Peer& peer) const;
  /// A match is under way, or a rated set.
  [[nodiscard]] bool is_playing() const { return table_ != nullptr || rated_set_under_way(); }

  /// Throws Refused unless the peer may join or watch.
  void require_entry(const Peer& peer, bool to_watch) const;
  void join(Peer& peer, bool ready);
  void watch(Peer& peer);
  void resume(Peer& peer);
  /// A member's place is kept for a while.
  void link_dropped(Peer& peer);
  void leave(Peer& peer);
  void give_up(const std::string& key);
  /// It counts for nobody.
  void stop_match();
  /// For a moderator. What is under way counts for nobody. Returns how many connections were here.
  std::size_t close_down();
  /// Follows every change, the server's beginning to drain too, and may end the room.
  void update();

  [[nodiscard]] const std::map<PeerId, Peer*>& present() const { return present_; }
  /// For another node to take up, between matches.
  [[nodiscard]] pb::ParkedRoom parked() const;
  /// For a new room. The members for whom `has_place` holds are away until they resume.
  void take_up(const pb::ParkedRoom& parked, const std::function<bool(const std::string& key)>& has_place);

  /// Each of these throws Refused.
  void set_ready(const Peer& peer, const pb::Ready& request);
  void start(const Peer& host);
  void hold_start(const Peer& host, bool held);
  void end_match(const Peer& host);
  void set_rules(const Peer& host, const pb::SetRules& request);
  void set_member(const Peer& peer, const pb::SetMember& request);
  void hand_over(const Peer& host, std::uint32_t member);
  void remove(const Peer& host, std::uint32_t member);
  void add_bot(const Peer& host, const pb::AddBot& request);
  void say(Peer& peer, const pb::Say& say);
  /// The room that must give up a bot for `taker`, which is null for a new room, to have one more. Null if
  /// the server has one to spare. Throws Refused if none can be had.
  static Room* bot_donor(const RoomServices& services, const Room* taker);

 private:
  /// Throws Refused if they have left.
  Member& member_with(std::uint32_t id);
  Member& member_named(const std::string& key);
  Member* member_of(const Peer& peer);
  Member& require_host(const Peer& peer);
  void require_space() const;
  void attach(Peer& peer, const Member* member);
  void detach(Peer& peer);
  void erase(Member& member);
  void close();

  [[nodiscard]] int smallest_team() const;
  void dismiss_old_spectators();

  [[nodiscard]] bool a_persons_team_plays_on() const;
  [[nodiscard]] bool only_bots_play_on() const;
  void schedule_bot_resignation();
  void resign_a_bot();

  [[nodiscard]] bool still_playing(const Member& member) const {
    return member.seat && !table_->match().board(*member.seat).over();
  }
  void choose_host();
  void set_host(std::uint32_t member);

  [[nodiscard]] std::vector<const Member*> next_players() const;
  [[nodiscard]] bool enough_are_ready() const;
  void move_toward_start();
  void begin_countdown();
  void stop_countdown();
  void wake();

  [[nodiscard]] bool rated_set_under_way() const;
  void begin_match(const std::vector<const Member*>& players);
  void seat_everyone();
  void forget_sides_that_left();
  void give_up_seat(const Member& member);
  void match_ended(const Table& table);

  [[nodiscard]] pb::ServerMessage description() const;
  void announce();
  void broadcast(const Frames& frames, Slot slot) const;

  RoomServices& services_;
  Context& context_;
  RoomSettings settings_;
  std::list<Member> members_;        ///< In the order of their turns, where the winner stays on.
  std::map<PeerId, Peer*> present_;  ///< Members' and spectators' connections.
  std::set<std::string> removed_;
  std::uint32_t member_ids_ = 0;
  std::uint32_t host_ = 0;
  std::uint32_t matches_ = 0;
  pb::Phase phase_ = pb::PHASE_WAITING;
  std::optional<Millis> phase_ends_at_;
  std::optional<Millis> interval_ends_at_;  ///< When the next match follows the last by itself.
  std::optional<Millis> settling_until_;    ///< It has moved, and waits for its members.
  bool start_held_ = false;
  rules::Seed seed_;  ///< Drawn at the countdown, which shows the first pieces.
  std::optional<pb::Set> set_;
  std::vector<std::string> games_of_set_;  ///< If it is rated.
  Table* table_ = nullptr;
  std::optional<Millis> bots_alone_since_;
  std::vector<std::unique_ptr<BotPlayer>> bots_;
  RoomChat chat_;
  Millis active_at_;  ///< When a match last ended, or a bot was added.
  Millis announce_from_;
  Timer timer_;
  Timer announce_timer_;
  Timer bot_resignation_timer_;
};

}  // namespace tenwide::hall
