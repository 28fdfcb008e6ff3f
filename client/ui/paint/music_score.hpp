#pragma once

#include <vector>

#include "client/ui/mood.hpp"

/// The two tunes, one for menus and one for play. Both were written for this game.
namespace tenwide::ui {

enum class Instrument { Bell, Lead, Pluck, Pad, Bass, Drum, Brush };

struct MusicNote {
  Instrument instrument = Instrument::Bell;
  int pitch = 0;  ///< A MIDI note number.
  float force = 1;
  float length = 1;  ///< Against the instrument's usual.
};

inline constexpr int kStepsInBeat = 4;
inline constexpr int kStepsInBar = 4 * kStepsInBeat;
inline constexpr int kStepsInTune = 32 * kStepsInBar;

int beats_a_minute(const Mood& mood);
/// Those that start at this step, which is below kStepsInTune.
std::vector<MusicNote> notes_at(const Mood& mood, int step);

}  // namespace tenwide::ui
