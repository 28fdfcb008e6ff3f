#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>

#include "client/ui/mood.hpp"

namespace tenwide::ui {

class MusicStream;

class Speaker {
 public:
  Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  [[nodiscard]] bool audible() const { return device_ != nullptr; }
  void play(int id, std::span<const std::int16_t> samples, unsigned rate, int volume);
  void play_music(const Mood& mood, int volume);

 private:
  struct Channel;

  std::unique_ptr<Channel> device_;  // SFML keeps the device open while it has any sound.
  std::map<int, std::unique_ptr<Channel>> channels_;
  std::unique_ptr<MusicStream> music_;
};

}  // namespace tenwide::ui
