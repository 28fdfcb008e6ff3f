#include "client/ui/paint/music.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "client/ui/paint/sounds.hpp"

namespace tenwide::ui {
namespace {

constexpr int kSineBits = 12;
constexpr float kTurn = 4'294'967'296.F;
constexpr float kInaudible = 0.0004F;
constexpr std::size_t kBlock = 256;

/// Times are in seconds, and each is how long its part takes to fall to 1/e.
struct Timbre {
  float level;
  float onset;
  float decay;
  std::uint32_t overtone;
  float brightness;  ///< How far the overtone bends the phase, in turns.
  float brightness_decay;
  float echo;
};

/// By Instrument.
constexpr std::array<Timbre, 7> kTimbres{{
    {0.17F, 0.003F, 0.55F, 4, 0.10F, 0.12F, 0.4F},    // Bell
    {0.16F, 0.005F, 0.26F, 2, 0.19F, 0.30F, 0.3F},    // Lead
    {0.075F, 0.003F, 0.12F, 1, 0.22F, 0.06F, 0.45F},  // Pluck
    {0.075F, 0.45F, 0.95F, 1, 0.11F, 3.F, 0.2F},      // Pad
    {0.22F, 0.005F, 0.2F, 1, 0.24F, 0.16F, 0},        // Bass
    {0.3F, 0.002F, 0.055F, 1, 0.45F, 0.01F, 0},       // Drum
    {0.022F, 0.001F, 0.02F, 0, 0, 1.F, 0.1F},         // Brush
}};

float decay_for(float seconds) {
  return static_cast<float>(std::exp2(-std::numbers::log2e / (static_cast<double>(seconds) * kSampleRate)));
}

}  // namespace

Music::Music() : sine_(1 << kSineBits), echo_(kSampleRate * 3 / 8) {
  for (std::size_t i = 0; i < sine_.size(); ++i)
    sine_[i] = std::sin(2 * std::numbers::pi_v<float> * static_cast<float>(i) / (1 << kSineBits));
}

void Music::follow(const Mood& mood, int volume) {
  mood_ = mood;
  // Loudness is heard on a curve.
  wanted_gain_ = static_cast<float>(volume * volume) / 10'000;
}

void Music::strike(const MusicNote& note) {
  const Timbre& timbre = kTimbres[static_cast<std::size_t>(note.instrument)];
  const double hertz = 440 * std::exp2((note.pitch - 69) / 12.0);
  voices_.push_back({.pace = static_cast<std::uint32_t>(hertz / kSampleRate * kTurn),
                     .overtone = timbre.overtone,
                     .level = timbre.level * note.force,
                     .level_decay = decay_for(timbre.decay * note.length),
                     .onset = 1,
                     .onset_decay = decay_for(timbre.onset),
                     .brightness = timbre.brightness,
                     .brightness_decay = decay_for(timbre.brightness_decay),
                     .echo = timbre.echo});
}

void Music::start_step() {
  if (game_tune_ != mood_.in_game && step_ % kStepsInBeat == 0) {
    game_tune_ = mood_.in_game;
    step_ = 0;
  }
  Mood playing = mood_;
  playing.in_game = game_tune_;
  for (const MusicNote& note : notes_at(playing, step_)) strike(note);
  step_ = (step_ + 1) % kStepsInTune;
  until_step_ = kSampleRate * 60 / static_cast<unsigned>(beats_a_minute(playing) * kStepsInBeat);
}

void Music::mix(Voice& voice, std::span<float> dry, std::span<float> wet) {
  constexpr int kShift = 32 - kSineBits;
  Voice now = voice;
  for (std::size_t i = 0; i < dry.size(); ++i) {
    float wave = 0;
    if (now.overtone == 0) {
      noise_ = noise_ * 1'664'525 + 1'013'904'223;
      wave = static_cast<float>(noise_) * (2 / kTurn) - 1;
    } else {
      const float bend = sine_[now.phase * now.overtone >> kShift] * now.brightness * kTurn;
      wave = sine_[(now.phase + static_cast<std::uint32_t>(static_cast<std::int32_t>(bend))) >> kShift];
    }
    const float sample = wave * now.level * (1 - now.onset);
    dry[i] += sample;
    wet[i] += sample * now.echo;
    now.phase += now.pace;
    now.level *= now.level_decay;
    now.onset *= now.onset_decay;
    now.brightness *= now.brightness_decay;
  }
  // Or they would shrink to denormal numbers, which are slow.
  if (now.onset < kInaudible) now.onset = 0;
  if (now.brightness < kInaudible) now.brightness = 0;
  voice = now;
}

void Music::render(std::span<std::int16_t> samples) {
  constexpr float kFadeStep = 8.F / kSampleRate;
  while (!samples.empty()) {
    if (until_step_ == 0) start_step();
    const std::size_t count = std::min({samples.size(), until_step_, kBlock});
    std::array<float, kBlock> dry{};
    std::array<float, kBlock> wet{};
    for (Voice& voice : voices_) mix(voice, {dry.data(), count}, wet);
    std::erase_if(voices_, [](const Voice& voice) { return voice.level < kInaudible; });
    for (std::size_t i = 0; i < count; ++i) {
      // Each echo is duller than the last.
      echo_tone_ += (echo_[echo_at_] - echo_tone_) * 0.3F;
      echo_[echo_at_] = wet[i] + echo_tone_ * 0.4F;
      if (++echo_at_ == echo_.size()) echo_at_ = 0;
      gain_ = std::clamp(wanted_gain_, gain_ - kFadeStep, gain_ + kFadeStep);
      samples[i] = static_cast<std::int16_t>(std::clamp((dry[i] + echo_tone_) * gain_, -1.F, 1.F) * 32'767);
    }
    until_step_ -= count;
    samples = samples.subspan(count);
  }
}

}  // namespace tenwide::ui
