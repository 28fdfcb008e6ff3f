#include "client/ui/paint/sounds.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tenwide::ui {
namespace {

/// A struck note, like a small marimba's. Times are in seconds, and pitches are MIDI note numbers.
struct Note {
  double start;
  double length;
  double pitch;
  double loudness;
  double bend = 0;  ///< Semitones, over its length.
};

std::vector<Note> notes_of(Cue cue) {
  switch (cue) {
    case Cue::Lock: return {{0, 0.09, 55, 0.4, -10}, {0, 0.02, 86, 0.06}};
    case Cue::Clear: return {{0, 0.22, 74, 0.3}, {0.06, 0.3, 81, 0.3}};
    case Cue::Quad:
      return {{0, 0.5, 50, 0.3},
              {0, 0.2, 74, 0.22},
              {0.06, 0.2, 78, 0.22},
              {0.12, 0.3, 81, 0.22},
              {0.18, 0.5, 86, 0.26}};
    case Cue::Garbage: return {{0, 0.22, 41, 0.45, 5}, {0, 0.22, 47, 0.2, 5}};
    case Cue::GameOver:
      return {{0, 0.3, 69, 0.3}, {0.16, 0.3, 65, 0.3}, {0.32, 0.3, 62, 0.3}, {0.48, 0.8, 50, 0.4, -1}};
    case Cue::Win:
      return {{0, 0.2, 69, 0.28},
              {0.12, 0.2, 74, 0.28},
              {0.24, 0.2, 78, 0.28},
              {0.36, 0.8, 81, 0.25},
              {0.36, 0.8, 74, 0.18}};
    case Cue::Tick: return {{0, 0.12, 69, 0.3}};
    case Cue::Start: return {{0, 0.35, 81, 0.3}};
    case Cue::Incoming: return {{0, 0.3, 79, 0.2, -14}};
    case Cue::Danger:
      return {{0, 0.14, 70, 0.22}, {0, 0.14, 71, 0.14}, {0.17, 0.2, 70, 0.22}, {0.17, 0.2, 71, 0.14}};
    case Cue::Knockout: return {{0, 0.25, 45, 0.45, -7}, {0.05, 0.15, 81, 0.22}, {0.13, 0.45, 88, 0.22}};
    case Cue::Record:
      return {{0, 0.15, 74, 0.24},   {0.1, 0.15, 78, 0.24}, {0.2, 0.15, 81, 0.24}, {0.3, 0.3, 86, 0.24},
              {0.55, 0.15, 85, 0.2}, {0.68, 0.8, 90, 0.2},  {0.68, 0.8, 86, 0.16}, {0.68, 0.8, 62, 0.22}};
  }
  return {};
}

void mix_in(std::vector<double>& samples, const Note& note) {
  constexpr double kAttack = 0.003;
  const auto first = static_cast<std::size_t>(note.start * kSampleRate);
  const auto count = static_cast<std::size_t>(note.length * kSampleRate);
  samples.resize(std::max(samples.size(), first + count));
  double phase = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(count);
    const double hertz = 440 * std::exp2((note.pitch + note.bend * share - 69) / 12);
    phase += 2 * std::numbers::pi * hertz / kSampleRate;
    const double left = 1 - share;
    const double envelope = std::min(share * note.length / kAttack, 1.0) * left * left;
    samples[first + i] += note.loudness * envelope * (std::sin(phase) + 0.3 * left * std::sin(3 * phase));
  }
}

}  // namespace

std::vector<std::int16_t> synthesize(Cue cue) {
  std::vector<double> mix;
  for (const Note& note : notes_of(cue)) mix_in(mix, note);
  std::vector<std::int16_t> samples(mix.size());
  std::ranges::transform(mix, samples.begin(),
                         [](double sample) { return static_cast<std::int16_t>(std::tanh(sample) * 32'000); });
  return samples;
}

}  // namespace tenwide::ui
