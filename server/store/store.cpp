#include "server/store/store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "server/store/batch.hpp"
#include "server/store/community.hpp"
#include "server/store/health.hpp"
#include "server/store/postgres/shared_schema.hpp"
#include "server/store/retention.hpp"
#include "server/store/seen_names.hpp"
#include "server/store/sqlite/folder_lock.hpp"
#include "server/store/sqlite/presence.hpp"
#include "server/store/sqlite/schema.hpp"
#include "server/store/watch.hpp"

namespace tenwide::store {

class Store::Impl {
 public:
  Impl(const Location& location, Options options) : options_(std::move(options)), database_(open(location)) {
    translate_errors(*database_, [&] {
      watch_.start();
      erasures_.start();
      static_cast<void>(journal());
    });
    watch_.keep_up();
    if (location.shared()) {
      holdings_ = std::make_unique<Holdings>(*database_, options_.node);
    } else {
      presence_.emplace(location.folder);
    }
  }

  std::vector<Progress> unfinished() {
    return translate_errors(*database_, [&] { return journal().resumable(); });
  }

  CommunityState community() {
    return translate_errors(*database_, [&] { return community_state(*database_); });
  }

  std::vector<StoreResponse> serve(std::span<const Request> requests) {
    watch_.keep_up();
    Batch batch(requests, [this](const Request& request) { return read(request); });
    if ((batch.writes() || has_writes_to_repeat()) && !write(batch)) keep_to_repeat(requests);
    std::vector<StoreResponse> answers = batch.finish();
    if (database_->shared()) note_names(requests, answers);
    return answers;
  }

  std::optional<AdminChanges> take_admin_changes() {
    std::optional<AdminChanges> changes = watch_.take_changes();
    erasures_are_behind_ = erasures_are_behind_ || changes;
    try {
      if (erasures_are_behind_) erasures_.catch_up(journal_);
      erasures_are_behind_ = false;
    } catch (const std::exception& error) {
      health_.failed(error);
    }
    if (std::vector<std::string> keys = erasures_.take_keys(); !keys.empty())
      (changes ? *changes : changes.emplace()).erased_keys = std::move(keys);
    if (changes) seen_names_.forget(*changes);
    return changes;
  }

  Watch& watch() { return watch_; }
  void set_retention(const Retention& retention) { options_.retention = retention; }
  HealthMonitor& health() { return health_; }
  [[nodiscard]] bool has_writes_to_repeat() const {
    return !unforgotten_.empty() || !unwritten_holdings_.empty();
  }

 private:
  std::unique_ptr<Database> open(const Location& location) {
    if (location.shared()) return open_shared(location.url, SharedDatabase::Use::Node, options_.node);
    lock_.emplace(location.folder);
    auto file = open_file_for_server(location.folder / kDatabaseName);
    file->set_lock_wait(options_.lock_wait_ms);
    if (options_.most_pages > 0)
      translate_errors(*file,
                       [&] { file->script(fmt::format("PRAGMA max_page_count = {}", options_.most_pages)); });
    return file;
  }

  Journal& journal() {
    if (!journal_) journal_ = database_->open_journal(options_.node);
    return *journal_;
  }

  Answer read(const Request& request) {
    try {
      return std::visit(Answerer{*database_, nullptr, holdings_.get(), erasures_, watch_.now()}, request);
    } catch (const std::exception& error) {
      health_.failed(error);
    }
    const auto* const claim = std::get_if<Claim>(&request);
    const auto seen = claim != nullptr ? seen_names_.recall(*claim) : std::nullopt;
    return seen ? Answer(*seen) : unanswerable(request);
  }

  /// Returns false if it may not have been committed.
  bool write(Batch& batch) {
    for (int tries = 1;; ++tries) {
      try {
        commit(batch);
        if (database_->shared() && batch.results().count > 0) trim_apart(batch.results());
        return true;
      } catch (const std::exception& error) {
        batch.undo();
        if (is_conflict(error) && tries < kMostTries) {
          log_conflict(error);
          continue;
        }
        health_.failed(error, batch.bytes_to_write());
        return false;
      }
    }
  }

  static bool is_conflict(const std::exception& error) {
    const auto* const from_database = dynamic_cast<const DatabaseError*>(&error);
    return from_database != nullptr && from_database->kind() == DatabaseError::Kind::Conflict;
  }

  void log_conflict(const std::exception& error) const {
    if (options_.log)
      options_.log(fmt::format("writing again after a conflict with another node: {}", error.what()));
  }

  void commit(Batch& batch) {
    const auto start = std::chrono::steady_clock::now();
    if (holdings_) holdings_->take_undoing();
    Locks locks = batch.locks();
    for (const Request& change : unwritten_holdings_) Holdings::add_locks(change, locks);
    Transaction transaction = database_->begin_writing(locks);
    const std::int64_t changes_before = database_->total_changes();
    erasures_.catch_up(journal_);
    static_cast<void>(journal());
    // It is kept only if the transaction is, since it runs ahead of that.
    std::unique_ptr<Journal> ahead = std::move(journal_);
    Answerer answerer{*database_, ahead.get(), holdings_.get(), erasures_, watch_.now()};
    for (const Request& change : unwritten_holdings_) std::visit(answerer, change);
    for (const std::string& game_id : unforgotten_) ahead->drop(game_id);
    batch.write(answerer);
    if (!database_->shared() && batch.results().count > 0)
      trim(*database_, options_.retention, batch.results());
    ahead->flush();
    transaction.commit();

    journal_ = std::move(ahead);
    unforgotten_.clear();
    unwritten_holdings_.clear();
    if (options_.committed) options_.committed(std::chrono::steady_clock::now() - start);
    // Committing nothing succeeds on a full disk too.
    if (database_->total_changes() != changes_before) health_.wrote(batch.bytes_to_write());
    if (options_.log) std::ranges::for_each(answerer.log_lines, options_.log);
    if (options_.note) std::ranges::for_each(answerer.notes, options_.note);
  }

  /// The results are safe whatever comes of it.
  void trim_apart(const NewResults& results) {
    try {
      if (!needs_trimming(*database_, options_.retention, results)) return;
      Transaction transaction = database_->begin_writing({});
      trim(*database_, options_.retention, results);
      transaction.commit();
    } catch (const DatabaseError& error) {
      is_conflict(error) ? log_conflict(error) : health_.failed(error);
    }
  }

  /// Nobody asks twice for these.
  void keep_to_repeat(std::span<const Request> requests) {
    for (const Request& request : requests) {
      if (std::holds_alternative<HoldingChange>(request)) unwritten_holdings_.push_back(request);
      const auto* forget = std::get_if<Forget>(&request);
      if (forget == nullptr || (journal_ && !journal_->may_hold(forget->game_id))) continue;
      if (unforgotten_.size() < kMostUnforgotten) unforgotten_.insert(forget->game_id);
    }
    if (holdings_) std::ranges::move(holdings_->take_undoing(), std::back_inserter(unwritten_holdings_));
  }

  void note_names(std::span<const Request> requests, const std::vector<StoreResponse>& answers) {
    auto request = requests.begin();
    for (const StoreResponse& answer : answers) {
      const auto* const claimed = std::get_if<Claimed>(&answer);
      if (claimed == nullptr) continue;
      request = std::find_if(request, requests.end(), [](const Request& one) {
        return std::holds_alternative<Claim>(one) || std::holds_alternative<FindCodeOwner>(one);
      });
      if (const auto* const claim = std::get_if<Claim>(&*request++)) seen_names_.note(*claim, *claimed);
    }
  }

  /// The earliest are the ones that matter: a game begun while nothing can be written has no checkpoints.
  static constexpr std::size_t kMostUnforgotten = 50'000;
  static constexpr int kMostTries = 4;

  Options options_;
  /// Before the lock, so that the folder is free once a command sees no server.
  std::optional<Presence> presence_;
  std::optional<FolderLock> lock_;
  std::unique_ptr<Database> database_;
  std::unique_ptr<Journal> journal_;
  std::unique_ptr<Holdings> holdings_;
  Erasures erasures_{*database_};
  bool erasures_are_behind_ = false;
  SeenNames seen_names_;
  std::set<std::string> unforgotten_;
  std::vector<Request> unwritten_holdings_;
  HealthMonitor health_{*database_, options_};
  Watch watch_{*database_, options_, health_};
};

Store::Store(const Location& location, Options options)
    : impl_(std::make_unique<Impl>(location, std::move(options))) {}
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

bool Store::has_writes_to_repeat() const {
  return impl_->has_writes_to_repeat();
}

}  // namespace tenwide::store
