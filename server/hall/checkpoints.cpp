#include "server/hall/checkpoints.hpp"

namespace tenwide::hall {
namespace {

constexpr std::uint32_t kShares = 4;
/// While the store is this far behind, events wait in their games instead of in its queue.
constexpr std::size_t kMostOpenCheckpoints = 4;

}  // namespace

Checkpoints::Checkpoints(Context& context, Tables& tables)
    : context_(context), tables_(tables), timer_(context.timers, [this] {
        if (asked_.size() < kMostOpenCheckpoints) store_share(kShares);
        std::erase_if(stored_while_paused_,
                      [&](const auto& entry) { return !tables_.by_serial().contains(entry.first); });
        if (!tables_.by_serial().empty()) start();
      }) {}

void Checkpoints::start() {
  timer_.set_if_idle(context_.now + kSecond);
}

void Checkpoints::store_all() {
  store_share(1);
}

void Checkpoints::store_share(std::uint32_t shares) {
  ++turns_;
  store::Checkpoint checkpoint{.request_id = ++context_.last_request_id};
  std::vector<std::pair<std::uint32_t, Mark>> marks;
  for (const auto& [serial, table] : tables_.by_serial()) {
    if ((serial + turns_) % shares != 0 || !table->solo()) continue;
    store::Progress progress = table->progress();
    const Mark mark{progress.time, table->seats().front().log.size(), progress.practice};
    const auto stored = stored_while_paused_.find(serial);
    if (stored != stored_while_paused_.end() && stored->second == mark) continue;
    marks.emplace_back(serial, mark);
    checkpoint.games.push_back(std::move(progress));
  }
  if (marks.empty()) return;
  asked_[checkpoint.request_id] = std::move(marks);
  context_.host.ask_store(std::move(checkpoint));
}

void Checkpoints::answered(const store::Checkpointed& answer) {
  const auto asked = asked_.extract(answer.request_id);
  if (asked.empty() || !answer.stored) return;
  for (const auto& [serial, mark] : asked.mapped()) {
    const auto table = tables_.by_serial().find(serial);
    if (table == tables_.by_serial().end()) continue;
    table->second->seat(0).log.stored_up_to(mark.events);
    if (table->second->paused()) stored_while_paused_[serial] = mark;
  }
}

}  // namespace tenwide::hall
