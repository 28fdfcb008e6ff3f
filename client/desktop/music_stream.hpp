#pragma once

#include <SFML/Audio.hpp>
#include <array>
#include <cstdint>
#include <mutex>

#include "client/ui/paint/music.hpp"

namespace tenwide::ui {

/// Renders the music on SFML's audio thread, so that no frame waits for it and no slow frame starves it.
class MusicStream : private sf::SoundStream {
 public:
  MusicStream();
  MusicStream(const MusicStream&) = delete;
  MusicStream& operator=(const MusicStream&) = delete;
  ~MusicStream() override { stop(); }

  void follow(const Mood& mood, int volume);

 private:
  bool onGetData(Chunk& chunk) override;
  void onSeek(sf::Time /*offset*/) override {}

  std::mutex mutex_;
  Mood mood_;       // Under the mutex.
  int volume_ = 0;  // Under the mutex.
  Music music_;
  std::array<std::int16_t, 4096> samples_{};
};

}  // namespace tenwide::ui
