#include "client/ui/paint/music.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "client/ui/paint/sounds.hpp"

namespace tenwide::ui {
namespace {

using Samples = std::vector<std::int16_t>;

Samples render_music(Music& music, double seconds, std::size_t part = 4096) {
  Samples samples(static_cast<std::size_t>(seconds * kSampleRate));
  for (std::size_t at = 0; at < samples.size(); at += part)
    music.render(std::span(samples).subspan(at, std::min(part, samples.size() - at)));
  return samples;
}

double strength_of_pitch(const Samples& samples, int pitch) {
  const double turn = 2 * std::numbers::pi * 440 * std::exp2((pitch - 69) / 12.0) / kSampleRate;
  std::complex<double> sum;
  for (std::size_t i = 0; i < samples.size(); ++i)
    sum += std::polar(1.0, turn * static_cast<double>(i)) * static_cast<double>(samples[i]);
  return std::abs(sum);
}

TEST(Music, TheFirstNoteOfTheMelodyHasItsPitch) {
  Music music;
  music.follow({}, 100);
  const Samples samples = render_music(music, 0.35);
  const int pitch = notes_at({}, 0).back().pitch;
  for (const int other : {pitch - 1, pitch + 1})
    EXPECT_GT(strength_of_pitch(samples, pitch), 5 * strength_of_pitch(samples, other));
}

TEST(Music, EveryNoteOfEveryMoodIsInTheKeyOfTheEffects) {
  for (const Mood mood : {Mood{}, Mood{true}, Mood{true, 30}, Mood{true, 3, true}}) {
    for (int step = 0; step < kStepsInTune; ++step) {
      for (const MusicNote& note : notes_at(mood, step)) {
        if (note.instrument == Instrument::Brush) continue;
        ASSERT_THAT(note.pitch % 12, testing::AnyOf(2, 4, 6, 7, 9, 11, 1)) << step;
        ASSERT_GE(note.pitch, 33) << step;
      }
    }
  }
}

TEST(Music, TheBusiestTuneDoesNotClipAtFullVolume) {
  Music music;
  for (const bool danger : {false, true}) {
    music.follow({true, 30, danger}, 100);
    const auto [least, most] = std::ranges::minmax(render_music(music, 6));
    EXPECT_GT(least, -30'000);
    EXPECT_THAT(most, testing::AllOf(testing::Gt(8000), testing::Lt(30'000)));
  }
}

TEST(Music, ItSoundsTheSameInPartsOfAnySize) {
  Music whole;
  Music parts;
  for (Music* music : {&whole, &parts}) music->follow({}, 100);
  const Samples wanted = render_music(whole, 1, kSampleRate);
  const Samples made = render_music(parts, 1, 333);
  // A voice that has died away is dropped at the end of a part.
  for (std::size_t i = 0; i < made.size(); ++i) ASSERT_NEAR(made[i], wanted[i], 40) << i;
}

TEST(Music, WithNoVolumeItFadesOutAndThenRests) {
  Music music;
  EXPECT_TRUE(music.silent());
  music.follow({}, 100);
  render_music(music, 0.3);
  music.follow({}, 0);
  EXPECT_THAT(render_music(music, 0.02), testing::Contains(testing::Gt(1000)));
  EXPECT_FALSE(music.silent());
  EXPECT_EQ(render_music(music, 0.2).back(), 0);
  EXPECT_TRUE(music.silent());
}

}  // namespace
}  // namespace tenwide::ui
