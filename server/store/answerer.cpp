#include "server/store/answerer.hpp"

#include <fmt/format.h>

#include <list>

#include "common/replay/bot_detection.hpp"
#include "server/store/bests.hpp"
#include "server/store/claims.hpp"
#include "server/store/moderation.hpp"
#include "server/store/orders.hpp"
#include "server/store/players.hpp"
#include "server/store/profile.hpp"
#include "server/store/recorded.hpp"
#include "server/store/replays.hpp"
#include "server/store/reports.hpp"
#include "server/store/results.hpp"
#include "server/store/summary.hpp"
#include "server/store/top_pages.hpp"

namespace tenwide::store {
namespace {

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
  Answer operator()(const TakePlace& take) const { return PlaceTaken{take.request_id}; }
  Answer operator()(const FindNode& find) const { return NodeFound{find.request_id, true}; }
  Answer operator()(const HoldingChange& /*change*/) const { return std::nullopt; }
  Answer operator()(const FindAbandoned& /*find*/) const { return std::nullopt; }
  Answer operator()(const FindProfile& find) const {
    return ProfileFound{.request_id = find.request_id, .unavailable = true};
  }
};

void log_flags(const Record& record, const Recorded& result, std::vector<std::string>& lines) {
  for (int seat = 0; seat < record.replay.seats_size(); ++seat) {
    if (result.flags[seat] == pb::FLAG_NONE) continue;
    lines.push_back(fmt::format("flagged the play of {} in game {}: {}",
                                record.replay.seats(seat).standing().name(), result.game_id,
                                replay::reason_for(result.flags[seat])));
  }
}

}  // namespace

Answer unanswerable(const Request& request) {
  return std::visit(Unanswerable{}, request);
}

Answer Answerer::operator()(const Claim& claim) const {
  const auto place = holdings != nullptr ? holdings->place_of(claim.name.key) : nullptr;
  Claimed claimed = claim_name(database, claim, journal != nullptr);
  if (claimed.player != 0) erasures.note_name(claimed.player, claim.name.key);
  if (place && claimed.status == Claimed::Status::Known) claimed.place = place();
  return claimed;
}

Answer Answerer::operator()(const FindCodeOwner& find) const {
  return find_code_owner(database, find);
}

Answer Answerer::operator()(const MakeCode& make) const {
  return make_code(database, make, journal != nullptr);
}

Answer Answerer::operator()(const Checkpoint& checkpoint) const {
  if (journal == nullptr) return Checkpointed{checkpoint.request_id, checkpoint.games.empty()};
  for (const Progress& game : checkpoint.games) {
    if (!erasures.covers(game)) journal->advance(game);
  }
  return Checkpointed{checkpoint.request_id, true};
}

Answer Answerer::operator()(const Record& record) {
  if (journal != nullptr) return record_all({&record}).front();
  return result_of(database, {record.replay.game_id(), record.other_keys});
}

std::vector<Recorded> Answerer::record_all(std::vector<const Record*> records) {
  std::list<Record> unnamed;
  std::vector<const Record*> kept;
  std::vector<WantedResult> wanted;
  for (const Record*& record : records) {
    if (auto changed = erasures.without_erased_names(*record))
      record = &unnamed.emplace_back(*std::move(changed));
    if (is_wholly_erased(*record)) {
      journal->drop(record->replay.game_id());
    } else {
      kept.push_back(record);
      wanted.push_back({record->replay.game_id(), record->other_keys});
    }
  }
  const std::vector<Entered> entered = record_results(database, *journal, kept);
  std::vector<Recorded> stored = results_of(database, wanted);

  std::vector<Recorded> results;
  for (std::size_t at = 0; const Record* const record : records) {
    if (is_wholly_erased(*record)) {
      // There is nothing to keep, and so nothing to ask for again.
      results.push_back({.game_id = record->replay.game_id(), .stored = true});
      continue;
    }
    if (entered[at] == Entered::Yes) log_flags(*record, stored[at], log_lines);
    stored[at].taken_over = entered[at] == Entered::TakenOver;
    results.push_back(std::move(stored[at++]));
  }
  return results;
}

Answer Answerer::operator()(const Forget& forget) const {
  if (journal != nullptr) journal->drop(forget.game_id);
  return std::nullopt;
}

Answer Answerer::operator()(const FindResult& find) const {
  // First, or a result that is stored in between would be found in neither.
  const bool under_way = holdings != nullptr && holdings->is_under_way(find.game_id);
  ResultFound found{.request_id = find.request_id,
                    .result = result_of(database, {find.game_id, find.other_keys})};
  found.under_way = under_way && !found.result.stored;
  if (find.with_summary) found.summary = summary_of(database, find.game_id);
  return found;
}

Answer Answerer::operator()(const FindTop& find) const {
  return TopFound{find.request_id,
                  find.page ? top_page(database, find.query, *find.page) : top_eight(database, find.query)};
}

Answer Answerer::operator()(const FindReplay& find) const {
  return replay_part(database, find);
}

Answer Answerer::operator()(const FindBest& find) const {
  return BestFound{find.request_id, find_best(database, find)};
}

Answer Answerer::operator()(const FindProfile& find) const {
  return ProfileFound{.request_id = find.request_id, .profile = profile_of(database, find)};
}

Answer Answerer::operator()(const DoAct& request) const {
  if (journal == nullptr && !is_list(request.act.act())) return act_not_stored(request.request_id);
  return done_or_refused(request.request_id, [&](pb::ServerMessage& answer) {
    *answer.mutable_moderated() = do_act(database, checked_act(request.act), request.moderator, now).answer;
  });
}

Answer Answerer::operator()(const FileReport& request) {
  if (journal == nullptr) return act_not_stored(request.request_id);
  return done_or_refused(request.request_id, [&](pb::ServerMessage& answer) {
    if (std::string line = file_report(database, request, now); !line.empty())
      notes.push_back(std::move(line));
    answer.mutable_done();
  });
}

Answer Answerer::operator()(const AnswerOrder& answer) const {
  if (journal != nullptr) answer_order(database, answer);
  return std::nullopt;
}

Answer Answerer::operator()(const TakePlace& take) const {
  if (journal == nullptr || holdings == nullptr) return PlaceTaken{take.request_id};
  // A guest's name was claimed on another node.
  Rows player = database.query("SELECT id FROM players WHERE key = ?", take.name.key);
  PlaceTaken taken = holdings->take(take);
  if (player.next()) erasures.note_name(player.integer(0), take.name.key);
  return taken;
}

Answer Answerer::operator()(const FindNode& find) const {
  if (holdings == nullptr) return Unanswerable()(find);
  if (journal == nullptr) return holdings->look_for(find).value_or(NodeFound{find.request_id, true});
  NodeFound found = holdings->find(find);
  for (const auto& [key, epoch] : found.places) {
    if (const auto member = player_by_key(database, key)) erasures.note_name(member->id, key);
  }
  return found;
}

Answer Answerer::operator()(const HoldingChange& change) const {
  if (journal != nullptr && holdings != nullptr) holdings->apply(change, *journal);
  return std::nullopt;
}

Answer Answerer::operator()(const FindAbandoned& find) const {
  if (journal == nullptr || holdings == nullptr) return std::nullopt;
  Abandoned abandoned = holdings->find(find);
  return abandoned.games.empty() ? Answer() : std::move(abandoned);
}

}  // namespace tenwide::store
