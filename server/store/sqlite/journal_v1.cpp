#include "server/store/sqlite/journal_v1.hpp"

#include <cstdint>
#include <string>

#include "common/wire/frame.hpp"

namespace tenwide::store {
namespace {

// The first number of an entry.
constexpr std::uint64_t kBeginEntry = 1;
constexpr std::uint64_t kAdvanceEntry = 2;
constexpr std::uint64_t kEndEntry = 3;

/// Past the end it gives zeros and empty strings, and is no longer `intact`.
class V1Reader {
 public:
  explicit V1Reader(std::string_view row) : rest_(row) {}

  [[nodiscard]] bool done() const { return rest_.empty() || !intact_; }
  [[nodiscard]] bool intact() const { return intact_; }

  std::uint64_t number() {
    const auto value = wire::take_varint(rest_);
    intact_ = intact_ && value;
    return value.value_or(0);
  }

  std::string bytes() {
    const std::uint64_t size = number();
    intact_ = intact_ && size <= rest_.size();
    std::string taken(rest_.substr(0, size));
    rest_.remove_prefix(taken.size());
    return taken;
  }

 private:
  std::string_view rest_;
  bool intact_ = true;
};

void read_begin(V1Reader& in, pb::JournalEntry::Begin& begin) {
  begin.set_player(static_cast<std::int64_t>(in.number()));
  begin.set_name(in.bytes());
  begin.mutable_mode()->set_key(in.bytes());
  begin.mutable_mode()->set_revision(in.number());
  begin.set_seed_low(in.number());
  begin.set_seed_high(in.number());
  begin.set_bot(in.number() != 0);
}

void read_advance(V1Reader& in, pb::JournalEntry::Advance& advance) {
  advance.set_practice(in.number() != 0);
  advance.set_ack(in.number());
  advance.set_time_ms(static_cast<std::int64_t>(in.number()));
  advance.set_bytes_in_chunks(in.number());
  advance.set_tail_kept(in.number());
  advance.set_tail_added(in.bytes());
}

}  // namespace

bool is_v1_row(std::string_view row) {
  // No protobuf tag is this small.
  return !row.empty() && static_cast<std::uint8_t>(row.front()) <= kEndEntry;
}

std::optional<pb::JournalRow> read_v1_row(std::string_view row) {
  pb::JournalRow read;
  V1Reader in(row);
  while (!in.done()) {
    const std::uint64_t kind = in.number();
    pb::JournalEntry& entry = *read.add_entries();
    entry.set_game_id(in.bytes());
    if (kind == kBeginEntry) {
      read_begin(in, *entry.mutable_begin());
    } else if (kind == kAdvanceEntry) {
      read_advance(in, *entry.mutable_advance());
    } else if (kind == kEndEntry) {
      entry.mutable_end();
    } else {
      return std::nullopt;
    }
  }
  return in.intact() ? std::optional(read) : std::nullopt;
}

}  // namespace tenwide::store
