#include "common/replay/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/crc.hpp>

#include "common/replay/events.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/room_rules.hpp"

namespace tenwide::replay {
namespace {

constexpr std::string_view kFileMagic = "TWREPLAY";
constexpr std::size_t kWordBytes = 4;
constexpr std::size_t kVersionAt = kFileMagic.size();
constexpr std::size_t kLengthAt = kVersionAt + kWordBytes;
constexpr std::size_t kBodyAt = kLengthAt + kWordBytes;

void append_word(std::string& out, std::uint32_t word) {
  for (int shift = 0; shift < 32; shift += 8) out += static_cast<char>(word >> shift);
}

std::uint32_t word_at(std::string_view bytes, std::size_t at) {
  std::uint32_t word = 0;
  for (std::size_t i = 0; i < kWordBytes; ++i) {
    word |= std::uint32_t{static_cast<std::uint8_t>(bytes[at + i])} << (8 * i);
  }
  return word;
}

std::uint32_t checksum(std::string_view bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

/// Whether the checksum holds once the length is taken from the file's size: then only the length is wrong.
bool whole_but_for_length(std::string_view file) {
  std::string corrected(file.substr(0, kLengthAt));
  append_word(corrected, file.size() - kBodyAt - kWordBytes);
  corrected += file.substr(kBodyAt, file.size() - kBodyAt - kWordBytes);
  return checksum(corrected) == word_at(file, file.size() - kWordBytes);
}

std::uint32_t format_needed(const pb::Replay& replay) {
  const auto is_new = [](const pb::ReplaySeat& seat) {
    return seat.standing().team() != 0 || wire::from_wire(seat.handicap()).changes_ruleset() ||
           has_flip(seat.events());
  };
  return replay.has_ruleset() || std::ranges::any_of(replay.seats(), is_new) ? 2 : 1;
}

}  // namespace

std::string to_file(const pb::Replay& replay) {
  std::string file(kFileMagic);
  append_word(file, format_needed(replay));
  const std::string body = replay.SerializeAsString();
  append_word(file, body.size());
  file += body;
  append_word(file, checksum(file));
  return file;
}

Expected<pb::Replay> from_file(std::string_view file) {
  if (file.size() > kMaxFileBytes)
    return ReplayError{Fault::TooLarge, "the replay is over the limit of 16 MiB"};
  if (!kFileMagic.starts_with(file.substr(0, kFileMagic.size()))) {
    return ReplayError{Fault::NotAReplay, "this is not a Tenwide replay"};
  }
  if (file.size() < kBodyAt + kWordBytes) {
    return ReplayError{Fault::CutOff, fmt::format("the replay is cut off after {} bytes", file.size())};
  }
  const std::uint32_t version = word_at(file, kVersionAt);
  if (version > kFormatVersion) {
    return ReplayError{Fault::NewerFormat,
                       fmt::format("the replay is in a newer format, {}; this program reads up to format {}",
                                   version, kFormatVersion)};
  }
  // In WebAssembly a size has 32 bits, and this sum could wrap.
  const std::uint64_t stated_size = std::uint64_t{word_at(file, kLengthAt)} + kBodyAt + kWordBytes;
  if (file.size() < stated_size && !whole_but_for_length(file)) {
    return ReplayError{Fault::CutOff, fmt::format("the replay is cut off: it has {} of its {} bytes",
                                                  file.size(), stated_size)};
  }
  if (file.size() != stated_size) return altered("its length does not match");
  const std::size_t body_end = file.size() - kWordBytes;
  if (checksum(file.substr(0, body_end)) != word_at(file, body_end))
    return altered("its checksum does not match");
  pb::Replay replay;
  if (version == 0 || !wire::parse(replay, file.substr(kBodyAt, body_end - kBodyAt))) {
    return altered("its contents cannot be read");
  }
  return replay;
}

}  // namespace tenwide::replay
