// Any file is refused with a ReplayError, or plays and seeks.
#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "common/wire/frame.hpp"
#include "tests/fuzz/fuzzing.hpp"

namespace tenwide::fuzz {
namespace {

void play_if_valid(std::string_view file) {
  const auto record = replay::from_file(file);
  if (!record) return;
  auto opened = replay::Playback::open(record.value());
  if (!opened) return;
  replay::Playback playback = std::move(opened).value();
  playback.seek(playback.duration() / 2);
  const rules::Game halfway = playback.games()[0];
  playback.seek(playback.duration());
  require(playback.games()[0].board().over(), "a replay that verifies plays to its end");
  playback.seek(playback.duration() / 2);
  require(playback.games()[0] == halfway, "seeking back gives the same game");
}

void fuzz_replay(std::string_view file) {
  constexpr std::size_t kHeader = 16;
  constexpr std::size_t kChecksum = 4;
  play_if_valid(file);
  // Once more under a good checksum, as a forger would send it.
  pb::Replay body;
  if (file.size() > kHeader + kChecksum &&
      wire::parse(body, file.substr(kHeader, file.size() - kHeader - kChecksum))) {
    play_if_valid(replay::to_file(body));
  }
}

}  // namespace
}  // namespace tenwide::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  tenwide::fuzz::fuzz_replay(tenwide::fuzz::bytes_of(data, size));
  return 0;
}
