#include "server/store/batch.hpp"

#include <algorithm>
#include <utility>

#include "server/store/act.hpp"

namespace tenwide::store {
namespace {

template <typename... Kinds>
bool is_one_of(const Request& request) {
  return (std::holds_alternative<Kinds>(request) || ...);
}

void add_locks_of(const Request& request, Locks& locks) {
  if (const auto* const claim = std::get_if<Claim>(&request)) {
    locks.words.push_back(claim->name.key);
    if (claim->code) locks.words.push_back(claim->code->code.text);
  } else if (const auto* const make = std::get_if<MakeCode>(&request)) {
    locks.words.push_back(make->name.key);
  } else if (const auto* const record = std::get_if<Record>(&request)) {
    for (const pb::ReplaySeat& seat : record->replay.seats()) {
      if (const auto name = text::parse_name(seat.standing().name())) locks.players.push_back(name->key);
    }
  } else if (const auto* const report = std::get_if<FileReport>(&request)) {
    locks.players.push_back(report->reporter.key);
  } else if (is_one_of<DoAct>(request)) {
    // The moderation log is followed by its ids, so they must be committed in order.
    locks.everything = true;
  } else {
    Holdings::add_locks(request, locks);
  }
}

}  // namespace

Batch::Batch(std::span<const Request> requests, Read read)
    : requests_(requests), read_(std::move(read)), answers_(requests.size()) {
  for (std::size_t at = 0; at < requests.size(); ++at) {
    const Request& request = requests[at];
    bool writes = !is_one_of<FindCodeOwner, FindResult, FindTop, FindReplay, FindBest, FindProfile>(request);
    if (const auto* const act = std::get_if<DoAct>(&request)) writes = !is_list(act->act.act());
    if (is_one_of<Claim, FindNode>(request)) {
      StoreResponse answer = read_(request).value();
      const auto* const claimed = std::get_if<Claimed>(&answer);
      writes = claimed != nullptr ? claimed->status == Claimed::Status::Unavailable
                                  : std::get<NodeFound>(answer).unavailable;
      // A refusal is read again, since an earlier request may change it.
      if (!writes && (claimed == nullptr || claimed->status == Claimed::Status::Known))
        answers_[at] = std::move(answer);
    }
    if (writes) writing_.push_back(at);
  }
}

Locks Batch::locks() const {
  Locks locks;
  for (const std::size_t at : writing_) add_locks_of(requests_[at], locks);
  return locks;
}

std::size_t Batch::bytes_to_write() const {
  std::size_t bytes = 0;
  for (const Request& request : requests_) {
    if (const auto* record = std::get_if<Record>(&request)) {
      bytes += record->events_offset + record->replay.ByteSizeLong();
    } else if (const auto* checkpoint = std::get_if<Checkpoint>(&request)) {
      for (const Progress& game : checkpoint->games) bytes += game.game_id.size() + game.events.bytes.size();
    }
  }
  return bytes;
}

NewResults Batch::results() const {
  NewResults results;
  for (const Request& request : requests_) {
    if (const auto* const record = std::get_if<Record>(&request))
      results = {results.count + 1, std::max(results.finished_at, record->replay.finished_at_ms())};
  }
  return results;
}

void Batch::write(Answerer& answerer) {
  // Results are put off until something may depend on them, so that they go in together.
  std::vector<std::size_t> put_off;
  const auto record_those = [&] {
    std::vector<const Record*> records(put_off.size());
    std::ranges::transform(put_off, records.begin(),
                           [&](std::size_t at) { return &std::get<Record>(requests_[at]); });
    std::vector<Recorded> results = answerer.record_all(records);
    for (std::size_t at = 0; at < results.size(); ++at) answers_[put_off[at]] = std::move(results[at]);
    put_off.clear();
  };
  for (const std::size_t at : writing_) {
    const Request& request = requests_[at];
    if (is_one_of<DoAct, FileReport>(request)) record_those();
    if (is_one_of<Record>(request)) {
      put_off.push_back(at);
    } else {
      answers_[at].emplace(std::visit(answerer, request));
    }
  }
  record_those();
}

void Batch::undo() {
  for (const std::size_t at : writing_) answers_[at].reset();
}

std::vector<StoreResponse> Batch::finish() {
  std::vector<StoreResponse> answers;
  for (std::size_t at = 0; at < requests_.size(); ++at) {
    if (Answer answer = answers_[at] ? *std::move(answers_[at]) : read_(requests_[at]))
      answers.push_back(*std::move(answer));
  }
  return answers;
}

}  // namespace tenwide::store
