#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "client/ui/paint/music_score.hpp"

namespace tenwide::ui {

/// Plays the score as an endless stream of samples, in one channel at kSampleRate. Notes ring on through
/// every change, so the stream has no seam.
class Music {
 public:
  Music();

  /// The volume is from 0 to 100. The score follows the mood from its next step, or for another tune, its
  /// next beat.
  void follow(const Mood& mood, int volume);
  /// It has faded out, and need not be rendered until it has a volume again.
  [[nodiscard]] bool silent() const { return wanted_gain_ == 0 && gain_ == 0; }
  void render(std::span<std::int16_t> samples);

 private:
  /// A sine, whose phase is bent by a second one that dies away sooner. A phase has 2^32 to the turn.
  struct Voice {
    std::uint32_t phase = 0;
    std::uint32_t pace = 0;
    std::uint32_t overtone = 0;  ///< The second sine's multiple of the pitch. 0 makes noise instead.
    float level = 0;
    float level_decay = 0;
    float onset = 0;  ///< The share of the level that is not yet heard.
    float onset_decay = 0;
    float brightness = 0;
    float brightness_decay = 0;
    float echo = 0;
  };

  void start_step();
  void strike(const MusicNote& note);
  void mix(Voice& voice, std::span<float> dry, std::span<float> wet);

  Mood mood_;
  bool game_tune_ = false;
  int step_ = 0;
  std::size_t until_step_ = 0;  // In samples.
  std::vector<Voice> voices_;
  std::vector<float> sine_;
  std::vector<float> echo_;
  std::size_t echo_at_ = 0;
  float echo_tone_ = 0;
  std::uint32_t noise_ = 1;
  float gain_ = 0;
  float wanted_gain_ = 0;
};

}  // namespace tenwide::ui
