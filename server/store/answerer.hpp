#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/store/erasures.hpp"
#include "server/store/postgres/holdings.hpp"

namespace tenwide::store {

using Answer = std::optional<StoreResponse>;

/// Answers each request. Without a journal there is no transaction, and it only reads: whatever it would have
/// to write is answered as `unanswerable` does.
struct Answerer {
  Answer operator()(const Claim& claim) const;
  Answer operator()(const FindCodeOwner& find) const;
  Answer operator()(const MakeCode& make) const;
  Answer operator()(const Checkpoint& checkpoint) const;
  Answer operator()(const Record& record);
  Answer operator()(const Forget& forget) const;
  Answer operator()(const FindResult& find) const;
  Answer operator()(const FindTop& find) const;
  Answer operator()(const FindReplay& find) const;
  Answer operator()(const FindBest& find) const;
  Answer operator()(const FindProfile& find) const;
  Answer operator()(const DoAct& request) const;
  Answer operator()(const FileReport& request);
  Answer operator()(const AnswerOrder& answer) const;
  Answer operator()(const TakePlace& take) const;
  Answer operator()(const FindNode& find) const;
  Answer operator()(const HoldingChange& change) const;
  Answer operator()(const FindAbandoned& find) const;

  /// Far quicker than one by one, where the database is far away.
  std::vector<Recorded> record_all(std::vector<const Record*> records);

  Database& database;
  Journal* journal;
  Holdings* holdings;  ///< Null unless the database is shared.
  Erasures& erasures;
  std::int64_t now;
  std::vector<std::string> log_lines;  ///< For after the commit, as are the notes.
  std::vector<std::string> notes;
};

/// The answer when the database can be neither written nor read.
Answer unanswerable(const Request& request);

}  // namespace tenwide::store
