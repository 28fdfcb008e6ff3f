#include "server/store/store.hpp"
#include "server/store/community.hpp"
#include "server/store/moderation.hpp"
#include "server/store/orders.hpp"
#include "server/store/presence.hpp"
#include "server/store/reports.hpp"
#include "server/store/watch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "common/replay/bot_detection.hpp"
#include "server/store/bests.hpp"
#include "server/store/claims.hpp"
#include "server/store/erasures.hpp"
#include "server/store/folder_lock.hpp"
#include "server/store/health.hpp"
#include "server/store/journal.hpp"
#include "server/store/players.hpp"
#include "server/store/profile.hpp"
#include "server/store/replays.hpp"
#include "server/store/results.hpp"
#include "server/store/retention.hpp"
#include "server/store/schema.hpp"
#include "server/store/summary.hpp"
#include "server/store/top_pages.hpp"

namespace tenwide::store {
namespace {

using Answer = std::optional<StoreResponse>;

ActDone refusal_of_act(RequestId request_id, pb::Refusal::Code code, const std::string& text) {
  ActDone done{request_id};
  done.answer.mutable_refusal()->set_code(code);
  done.answer.mutable_refusal()->set_text(text);
  return done;
}

ActDone act_not_stored(RequestId request_id) {
  return refusal_of_act(request_id, pb::Refusal::STORAGE_UNAVAILABLE,
                        "the server cannot use its database just now; try again soon");
}

/// `work` fills in the answer, or throws StoreError to refuse.
ActDone done_or_refused(RequestId request_id, const std::function<void(pb::ServerMessage&)>& work) try {
  ActDone done{request_id};
  work(done.answer);
  return done;
} catch (const StoreError& error) {
  return refusal_of_act(
      request_id,
      error.fault() == StoreFault::NotModerator ? pb::Refusal::NOT_MODERATOR : pb::Refusal::BAD_ACT,
      error.what());
}

/// The answer to each request when the database can be neither written nor read.
struct Unanswerable {
  Answer operator()(const Claim& claim) const { return Claimed{claim.request_id}; }
  Answer operator()(const FindCodeOwner& find) const { return Claimed{find.request_id}; }
  Answer operator()(const MakeCode& make) const { return CodeMade{make.request_id}; }
  Answer operator()(const Checkpoint& checkpoint) const { return Checkpointed{checkpoint.request_id}; }
  Answer operator()(const Record& record) const { return Recorded{record.replay.game_id()}; }
  Answer operator()(const Forget& /*forget*/) const { return std::nullopt; }
  Answer operator()(const FindResult& find) const {
    return ResultFound{.request_id = find.request_id, .result = {find.game_id}, .unavailable = true};
  }
  Answer operator()(const FindTop& find) const { return TopFound{find.request_id}; }
  Answer operator()(const FindReplay& find) const { return ReplayFound{find.request_id}; }
  Answer operator()(const FindBest& find) const { return BestFound{find.request_id}; }
  Answer operator()(const DoAct& act) const { return act_not_stored(act.request_id); }
  Answer operator()(const FileReport& report) const { return act_not_stored(report.request_id); }
  Answer operator()(const AnswerOrder& /*answer*/) const { return std::nullopt; }
  Answer operator()(const FindProfile& find) const {
    return ProfileFound{.request_id = find.request_id, .unavailable = true};
  }
};

/// Roughly how much they add to the database.
std::size_t bytes_to_write(std::span<const Request> requests) {
  std::size_t bytes = 0;
  for (const Request& request : requests) {
    if (const auto* record = std::get_if<Record>(&request)) {
      bytes += record->events_offset + record->replay.ByteSizeLong();
    } else if (const auto* checkpoint = std::get_if<Checkpoint>(&request)) {
      for (const Progress& game : checkpoint->games) bytes += game.game_id.size() + game.events.bytes.size();
    }
  }
  return bytes;
}

/// Answers each request. Without a journal there is no transaction, and it only reads.
struct Answerer {
  Database& database;
  Journal* journal;
  Erasures& erasures;
  const Retention& retention;
  std::int64_t now;
  std::vector<std::string> log_lines;  ///< For after the commit, as are the notes.
  std::vector<std::string> notes;

  Answer operator()(const Claim& claim) const {
    // Before the answer, since without a transaction the player could be erased in between.
    erasures.note_name(claim.name.key);
    Claimed claimed = claim_name(database, claim, journal != nullptr);
    if (claimed.status == Claimed::Status::New) erasures.note_name(claim.name.key);
    return claimed;
  }

  Answer operator()(const FindCodeOwner& find) const { return find_code_owner(database, find); }
  Answer operator()(const MakeCode& make) const { return make_code(database, make, journal != nullptr); }

  Answer operator()(const Checkpoint& checkpoint) const {
    if (journal == nullptr) return Checkpointed{checkpoint.request_id, checkpoint.games.empty()};
    for (const Progress& game : checkpoint.games) {
      if (!erasures.covers(game)) journal->advance(game);
    }
    return Checkpointed{checkpoint.request_id, true};
  }

  Answer operator()(const Record& asked) {
    const std::optional<Record> unnamed = erasures.without_erased_names(asked);
    const Record& record = unnamed ? *unnamed : asked;
    if (journal != nullptr && is_wholly_erased(record)) {
      journal->drop(record.replay.game_id());
      // There is nothing to keep, and so nothing to ask for again.
      return Recorded{.game_id = record.replay.game_id(), .stored = true};
    }
    const bool is_new = journal != nullptr && record_result(database, *journal, record);
    Recorded result = result_of(database, record.replay.game_id());
    add_comparisons(database, result, record.other_keys);
    if (journal != nullptr) trim(database, retention);
    for (int seat = 0; is_new && seat < record.replay.seats_size(); ++seat) {
      if (result.flags[seat] == pb::FLAG_NONE) continue;
      log_lines.push_back(fmt::format("flagged the play of {} in game {}: {}",
                                      record.replay.seats(seat).standing().name(), result.game_id,
                                      replay::reason_for(result.flags[seat])));
    }
    return result;
  }

  Answer operator()(const Forget& forget) const {
    if (journal != nullptr) journal->drop(forget.game_id);
    return std::nullopt;
  }

  Answer operator()(const FindResult& find) const {
    ResultFound found{.request_id = find.request_id, .result = result_of(database, find.game_id)};
    add_comparisons(database, found.result, find.other_keys);
    if (find.with_summary) found.summary = summary_of(database, find.game_id);
    return found;
  }

  Answer operator()(const FindTop& find) const {
    return TopFound{find.request_id,
                    find.page ? top_page(database, find.query, *find.page) : top_eight(database, find.query)};
  }

  Answer operator()(const DoAct& request) const {
    if (journal == nullptr && !is_list(request.act.act())) return act_not_stored(request.request_id);
    return done_or_refused(request.request_id, [&](pb::ServerMessage& answer) {
      *answer.mutable_moderated() = do_act(database, checked_act(request.act), request.moderator, now).answer;
    });
  }

  Answer operator()(const FileReport& request) {
    if (journal == nullptr) return act_not_stored(request.request_id);
    return done_or_refused(request.request_id, [&](pb::ServerMessage& answer) {
      if (std::string line = file_report(database, request, now); !line.empty())
        notes.push_back(std::move(line));
      answer.mutable_done();
    });
  }

  Answer operator()(const AnswerOrder& answer) const {
    if (journal != nullptr) answer_order(database, answer);
    return std::nullopt;
  }

  Answer operator()(const FindReplay& find) const { return replay_part(database, find); }
  Answer operator()(const FindBest& find) const {
    return BestFound{find.request_id, find_best(database, find)};
  }

  Answer operator()(const FindProfile& find) const {
    return ProfileFound{.request_id = find.request_id, .profile = profile_of(database, find)};
  }
};

}  // namespace

class Store::Impl {
 public:
  Impl(const std::filesystem::path& folder, Options options)
      : options_(std::move(options)), lock_(folder), database_(open_for_server(folder / kDatabaseName)) {
    translate_errors(database_->file(), [&] {
      database_->sqlite().setBusyTimeout(options_.lock_wait_ms);
      if (options_.most_pages > 0) {
        database_->sqlite().exec(fmt::format("PRAGMA max_page_count = {}", options_.most_pages));
      }
      watch_.start();
      erasures_.start();
      static_cast<void>(journal());
    });
    watch_.keep_up();
    presence_.emplace(folder);
  }

  std::vector<Progress> unfinished() {
    return translate_errors(database_->file(), [&] { return journal().resumable(); });
  }

  CommunityState community() {
    return translate_errors(database_->file(), [&] { return community_state(*database_); });
  }

  std::vector<StoreResponse> serve(std::span<const Request> requests) {
    watch_.keep_up();
    if (!unforgotten_.empty() ||
        std::ranges::any_of(requests, [&](const Request& one) { return writes(one); })) {
      if (auto answers = serve_writing(requests)) return std::move(*answers);
    }
    std::vector<StoreResponse> answers;
    for (const Request& request : requests) {
      if (Answer answer = serve_reading(request)) answers.push_back(std::move(*answer));
    }
    return answers;
  }

  std::optional<AdminChanges> take_admin_changes() {
    std::optional<AdminChanges> changes = watch_.take_changes();
    try {
      erasures_.catch_up(journal_);
    } catch (const std::exception& error) {
      health_.failed(error);
    }
    if (std::vector<std::string> keys = erasures_.take_keys(); !keys.empty())
      (changes ? *changes : changes.emplace()).erased_keys = std::move(keys);
    return changes;
  }

  Watch& watch() { return watch_; }
  void set_retention(const Retention& retention) { options_.retention = retention; }
  HealthMonitor& health() { return health_; }
  [[nodiscard]] bool has_games_to_forget() const { return !unforgotten_.empty(); }

 private:
  Journal& journal() { return journal_ ? *journal_ : journal_.emplace(*database_); }

  /// A returning player needs no lock, and so is let in whatever holds it.
  bool writes(const Request& request) {
    if (const auto* claim = std::get_if<Claim>(&request)) {
      return std::get<Claimed>(*serve_reading(*claim)).status == Claimed::Status::Unavailable;
    }
    if (const auto* act = std::get_if<DoAct>(&request)) return !is_list(act->act.act());
    return std::holds_alternative<FileReport>(request) || std::holds_alternative<AnswerOrder>(request) ||
           std::holds_alternative<Checkpoint>(request) || std::holds_alternative<Record>(request) ||
           std::holds_alternative<Forget>(request) || std::holds_alternative<MakeCode>(request);
  }

  std::optional<std::vector<StoreResponse>> serve_writing(std::span<const Request> requests) {
    const auto start = std::chrono::steady_clock::now();
    bool begun = false;
    try {
      SQLite::Transaction transaction = database_->begin_writing();
      begun = true;
      const int changes_before = database_->sqlite().getTotalChanges();
      erasures_.catch_up(journal_);
      Answerer answerer{*database_, &journal(), erasures_, options_.retention, watch_.now()};
      for (const std::string& game_id : unforgotten_) journal().drop(game_id);
      std::vector<StoreResponse> answers;
      for (const Request& request : requests) {
        if (Answer answer = std::visit(answerer, request)) answers.push_back(std::move(*answer));
      }
      journal().flush();
      transaction.commit();
      if (options_.committed) options_.committed(std::chrono::steady_clock::now() - start);
      unforgotten_.clear();
      // Committing nothing succeeds on a full disk too.
      if (database_->sqlite().getTotalChanges() != changes_before) health_.wrote(bytes_to_write(requests));
      if (options_.log) std::ranges::for_each(answerer.log_lines, options_.log);
      if (options_.note) std::ranges::for_each(answerer.notes, options_.note);
      return answers;
    } catch (const std::exception& error) {
      health_.failed(error, bytes_to_write(requests));
    }
    if (begun) journal_.reset();
    // Nobody asks twice for a game to be forgotten.
    for (const Request& request : requests) {
      const auto* forget = std::get_if<Forget>(&request);
      if (forget == nullptr || (journal_ && !journal_->holds(forget->game_id))) continue;
      if (unforgotten_.size() < kMostUnforgotten) unforgotten_.insert(forget->game_id);
    }
    return std::nullopt;
  }

  Answer serve_reading(const Request& request) {
    try {
      return std::visit(Answerer{*database_, nullptr, erasures_, options_.retention, watch_.now()}, request);
    } catch (const std::exception& error) {
      health_.failed(error);
      return std::visit(Unanswerable{}, request);
    }
  }

  /// The earliest are the ones that matter: a game begun while nothing can be written has no checkpoints.
  static constexpr std::size_t kMostUnforgotten = 50'000;

  Options options_;
  /// Before the lock, so that the folder is free once a command sees no server.
  std::optional<Presence> presence_;
  FolderLock lock_;
  std::unique_ptr<Database> database_;
  std::optional<Journal> journal_;
  Erasures erasures_{*database_};
  std::set<std::string> unforgotten_;
  HealthMonitor health_{*database_, options_};
  Watch watch_{*database_, options_, health_};
};

Store::Store(const std::filesystem::path& folder, Options options)
    : impl_(std::make_unique<Impl>(folder, std::move(options))) {}
Store::Store(Store&&) noexcept = default;
Store& Store::operator=(Store&&) noexcept = default;
Store::~Store() = default;

std::vector<Progress> Store::unfinished() {
  return impl_->unfinished();
}

CommunityState Store::community() {
  return impl_->community();
}

void Store::record_link(std::string link) {
  impl_->watch().record_link(std::move(link));
}

std::optional<StoreResponse> Store::serve(const Request& request) {
  std::vector<StoreResponse> answers = impl_->serve({&request, 1});
  return answers.empty() ? std::nullopt : std::optional(std::move(answers.front()));
}

std::vector<StoreResponse> Store::serve_all(std::span<const Request> requests) {
  if (requests.empty()) impl_->health().probe();
  // Told after the answer, a `recover` would turn out whoever had just used its code.
  const auto is_claim = [](const Request& request) { return std::holds_alternative<Claim>(request); };
  auto earlier_changes = std::ranges::any_of(requests, is_claim) ? take_admin_changes() : std::nullopt;
  std::vector<StoreResponse> answers = impl_->serve(requests);
  if (auto changes = take_admin_changes()) {
    // The change may have come before these answers or after. Told last, it overrides a welcome to an old
    // owner. But a new claim of a name that it freed shows that it came before.
    const auto for_new_owner = [&](const StoreResponse& answer) {
      const auto* claimed = std::get_if<Claimed>(&answer);
      if (claimed == nullptr || claimed->status != Claimed::Status::New) return false;
      const std::string key = text::parse_name(claimed->shown).value_or(text::Name{}).key;
      return std::ranges::count(changes->released_keys, key) + std::ranges::count(changes->erased_keys, key) >
             0;
    };
    const auto place = std::ranges::find_if(answers, for_new_owner);
    answers.insert(place, std::move(*changes));
  }
  if (earlier_changes) answers.insert(answers.begin(), std::move(*earlier_changes));
  if (auto state = impl_->watch().take_community()) answers.insert(answers.begin(), std::move(*state));
  for (Order& order : impl_->watch().take_orders()) answers.emplace_back(std::move(order));
  if (const auto health = impl_->health().take_change()) answers.insert(answers.begin(), *health);
  return answers;
}

std::optional<AdminChanges> Store::take_admin_changes() {
  return impl_->take_admin_changes();
}

void Store::set_retention(const Retention& retention) {
  impl_->set_retention(retention);
}

bool Store::failing() const {
  return impl_->health().failing();
}

bool Store::has_games_to_forget() const {
  return impl_->has_games_to_forget();
}

}  // namespace tenwide::store
