#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>

#include "server/hall/context.hpp"

namespace tenwide::hall {

/// Reads from the store that may be open at once, from all peers.
inline constexpr std::size_t kMostOpenReads = 20'000;
inline constexpr const char* kCannotRead = "the server cannot read its database just now; try again soon";

/// Reads leaderboards and replays for peers, and keeps open leaderboard pages up to date.
class Leaderboards {
 public:
  explicit Leaderboards(Context& context);

  /// Both throw Refused.
  void ask(const Peer& peer, const pb::TopRequest& request);
  void ask(const pb::ReplayRequest& request);
  void answered(const store::TopFound& found);
  void answered(const store::ReplayFound& found);

  void result_stored(const pb::Replay& replay);
  /// How many `result_stored` has been told of.
  [[nodiscard]] std::uint64_t results() const { return results_; }
  /// Another node has stored some.
  void results_stored_elsewhere();
  void everything_changed();
  void unfollow(PeerId peer);

 private:
  struct Page {
    store::TopQuery query;  ///< With no season: which one is "current" is settled for each read.
    std::string player;     ///< These two are as the peer spelt them.
    std::string season;

    auto operator<=>(const Page&) const = default;
  };
  struct Followers {
    std::set<PeerId> peers;
    std::string shown;  ///< The frame that they have.
  };
  struct TopRead {
    Page page;
    std::optional<OpenRequest> request;  ///< Nothing, if it is for the page's followers.
  };

  void ask_store(const Page& page, const std::optional<OpenRequest>& request,
                 std::optional<store::TopPage> part = {});
  void mark_stale(const Page& page);
  void refresh();

  Context& context_;
  std::map<Page, Followers> followed_;
  std::unordered_map<PeerId, Page> page_of_;
  std::set<Page> stale_;
  std::unordered_map<store::RequestId, TopRead> top_reads_;
  std::unordered_map<store::RequestId, OpenRequest> downloads_;
  std::uint64_t results_ = 0;
  Millis refreshed_at_ = 0;
  Timer refresh_timer_;
};

}  // namespace tenwide::hall
