#include "server/store/store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "common/replay/bot_detection.hpp"
#include "server/store/bests.hpp"
#include "server/store/claims.hpp"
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
  Answer operator()(const DoAct& act) const { return ActDone{act.request_id}; }
  Answer operator()(const FileReport& report) const { return ActDone{report.request_id}; }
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
  const Retention& retention;
  std::vector<std::string> log_lines;  ///< For after the commit.

  Answer operator()(const Claim& claim) const { return claim_name(database, claim, journal != nullptr); }
  Answer operator()(const FindCodeOwner& find) const { return find_code_owner(database, find); }
  Answer operator()(const MakeCode& make) const { return make_code(database, make, journal != nullptr); }

  Answer operator()(const Checkpoint& checkpoint) const {
    if (journal == nullptr) return Checkpointed{checkpoint.request_id, checkpoint.games.empty()};
    for (const Progress& game : checkpoint.games) journal->advance(game);
    return Checkpointed{checkpoint.request_id, true};
  }

  Answer operator()(const Record& record) {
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

  Answer operator()(const DoAct& act) const { return Unanswerable{}(act); }
  Answer operator()(const FileReport& report) const { return Unanswerable{}(report); }
  Answer operator()(const AnswerOrder& answer) const { return Unanswerable{}(answer); }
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
      last_admin_change_ = database_->number("SELECT max(id) FROM amendments").value_or(0);
      static_cast<void>(journal());
    });
  }

  std::vector<Progress> unfinished() {
    return translate_errors(database_->file(), [&] { return journal().resumable(); });
  }

  std::vector<StoreResponse> serve(std::span<const Request> requests) {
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
    std::optional<AdminChanges> changes;
    try {
      Rows rows = database_->query("SELECT id, command, subject FROM amendments WHERE id > ? ORDER BY id",
                                   last_admin_change_);
      while (rows.next()) {
        if (!changes) changes.emplace();
        const std::string command = rows.bytes(1);
        if (command == "ban") changes->banned[rows.bytes(2)] = {};
        if (command == "unban") changes->banned.erase(rows.bytes(2));
        if (command == "release") changes->released_keys.push_back(rows.bytes(2));
        last_admin_change_ = rows.integer(0);
      }
    } catch (const std::exception& error) {
      health_.failed(error);
    }
    return changes;
  }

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
    return std::holds_alternative<Checkpoint>(request) || std::holds_alternative<Record>(request) ||
           std::holds_alternative<Forget>(request) || std::holds_alternative<MakeCode>(request);
  }

  std::optional<std::vector<StoreResponse>> serve_writing(std::span<const Request> requests) {
    const auto start = std::chrono::steady_clock::now();
    bool begun = false;
    try {
      SQLite::Transaction transaction = database_->begin_writing();
      begun = true;
      const int changes_before = database_->sqlite().getTotalChanges();
      Answerer answerer{*database_, &journal(), options_.retention};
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
      return std::visit(Answerer{*database_, nullptr, options_.retention}, request);
    } catch (const std::exception& error) {
      health_.failed(error);
      return std::visit(Unanswerable{}, request);
    }
  }

  /// The earliest are the ones that matter: a game begun while nothing can be written has no checkpoints.
  static constexpr std::size_t kMostUnforgotten = 50'000;

  Options options_;
  FolderLock lock_;
  std::unique_ptr<Database> database_;
  std::optional<Journal> journal_;
  std::set<std::string> unforgotten_;
  RowId last_admin_change_ = 0;
  HealthMonitor health_{*database_, options_};
};

Store::Store(const std::filesystem::path& folder, Options options)
    : impl_(std::make_unique<Impl>(folder, std::move(options))) {}
Store::Store(Store&&) noexcept = default;
Store& Store::operator=(Store&&) noexcept = default;
Store::~Store() = default;

std::vector<Progress> Store::unfinished() {
  return impl_->unfinished();
}

std::optional<StoreResponse> Store::serve(const Request& request) {
  std::vector<StoreResponse> answers = impl_->serve({&request, 1});
  return answers.empty() ? std::nullopt : std::optional(std::move(answers.front()));
}

std::vector<StoreResponse> Store::serve_all(std::span<const Request> requests) {
  if (requests.empty()) impl_->health().probe();
  std::vector<StoreResponse> answers = impl_->serve(requests);
  if (auto changes = take_admin_changes()) {
    // The change may have come before these answers or after. Told between them, it overrides a welcome
    // to an old owner, and cannot turn out the new owner of a name that it released.
    const auto for_new_owner = [&](const StoreResponse& answer) {
      const auto* claimed = std::get_if<Claimed>(&answer);
      return claimed != nullptr && claimed->status == Claimed::Status::New && !changes->released_keys.empty();
    };
    const auto place = std::ranges::find_if(answers, for_new_owner);
    answers.insert(place, std::move(*changes));
  }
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
