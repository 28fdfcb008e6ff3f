#include "client/ui/screens/load_replay.hpp"

#include <memory>
#include <utility>

#include "common/replay/file.hpp"

namespace tenwide::ui {

LoadedReplay load_replay(const std::string& bytes) {
  auto record = replay::from_file(bytes);
  if (!record) return record.error().fault;
  auto playback = replay::Playback::open(std::move(record).value());
  if (!playback) return playback.error().fault;
  return std::make_unique<replay::Playback>(std::move(playback).value());
}

}  // namespace tenwide::ui
