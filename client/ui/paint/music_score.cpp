#include "client/ui/paint/music_score.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace tenwide::ui {
namespace {

using Notes = std::vector<MusicNote>;

/// Notes are written as degrees of D major, the key of the sound effects: 1 to 7 from D upward, and a to g
/// for the octave above. A melody has one sign for each half of a beat, where - holds a note and . is a rest.
struct Bar {
  char chord;  ///< Its root.
  std::string_view melody;
};

constexpr std::array<Bar, 16> kMenuTune{{
    {'1', "5--7c--b"},
    {'1', "7---...."},
    {'6', "6--ac--e"},
    {'6', "b---..a7"},
    {'4', "6--3a--7"},
    {'2', "6---4-3-"},
    {'4', "4--6c-b-"},
    {'5', "b-----.."},
    {'4', "..c-e-f-"},
    {'3', "e--b7---"},
    {'2', "..6-b-c-"},
    {'6', "a--63---"},
    {'4', "4-6-c--b"},
    {'2', "d--c6---"},
    {'5', "5--b7-6-"},
    {'5', "5-----.."},
}};

constexpr std::array<Bar, 16> kGameTune{{
    {'6', "6--3-6a-"},
    {'6', "7-5-6--."},
    {'4', "4--a-6c-"},
    {'5', "b-7-5--."},
    {'6', "6--3-6a-"},
    {'1', "c-e-b-a-"},
    {'2', "b--6-4a-"},
    {'3', "7-----.."},
    {'4', ".cc-a-f-"},
    {'5', "e--b-7b-"},
    {'3', ".ee-c-7-"},
    {'6', "a--6-7a-"},
    {'2', "d--b-6c-"},
    {'4', "c--a-6b-"},
    {'5', "b-e-7-5-"},
    {'3', "3-5-7--."},
}};

/// A degree counts from 0 at the D above middle C, and may be down to three octaves below it.
int pitch_of(int degree) {
  constexpr std::array kScale{0, 2, 4, 5, 7, 9, 11};
  constexpr int kLowD = 26;
  degree += 21;
  return kLowD + degree / 7 * 12 + kScale[static_cast<std::size_t>(degree % 7)];
}

int degree_of(char sign) {
  return sign >= 'a' ? sign - 'a' + 7 : sign - '1';
}

/// Whether the pattern, which has a sign for each step of a bar, sounds now.
bool hits(std::string_view pattern, int step) {
  return pattern[static_cast<std::size_t>(step)] != '.';
}

void add_melody(Notes& notes, Instrument instrument, const Bar& bar, int step) {
  const std::string_view rest = bar.melody.substr(static_cast<std::size_t>(step / 2));
  if (step % 2 != 0 || rest[0] == '-' || rest[0] == '.') return;
  const auto halves = static_cast<float>(std::min(rest.find_first_not_of('-', 1), rest.size()));
  notes.push_back({instrument, pitch_of(degree_of(rest[0])), 1, 0.5F + 0.2F * halves});
}

/// Each digit of the pattern is so many degrees above `root`.
void add_figure(Notes& notes, MusicNote note, std::string_view pattern, int root, int step) {
  if (!hits(pattern, step)) return;
  note.pitch = pitch_of(root + pattern[static_cast<std::size_t>(step)] - '0');
  notes.push_back(note);
}

void add_chord(Notes& notes, int root, float force) {
  // Each of its notes is brought into the octave round middle C.
  for (const int above : {2, 4, 6})
    notes.push_back({Instrument::Pad, pitch_of((root + above + 4) % 7 - 4), force});
}

}  // namespace

int beats_a_minute(const Mood& mood) {
  return mood.in_game ? 108 + 3 * std::min(mood.stage, 14) : 80;
}

std::vector<MusicNote> notes_at(const Mood& mood, int step) {
  using enum Instrument;
  const auto number = static_cast<std::size_t>(step / kStepsInBar);
  const Bar& bar = (mood.in_game ? kGameTune : kMenuTune)[number % 16];
  // The second time through, the melody rests for a while, and comes back in another voice.
  const bool again = number >= 16;
  const bool resting = again && number < 24;
  const int root = (degree_of(bar.chord) + 3) % 7 - 3;
  step %= kStepsInBar;

  Notes notes;
  if (step == 0) add_chord(notes, root, mood.in_game ? 0.7F : 1);
  if (!mood.in_game) {
    add_figure(notes, {Bass, 0, 0.7F, 3}, "0.........4.....", root - 14, step);
    add_figure(notes, {Pluck, 0, 0.8F, 2}, resting ? "0.4.7.9.4.7.9.7." : "..4...7.....9...", root - 7, step);
    if (!resting) add_melody(notes, Bell, bar, step);
    return notes;
  }
  if (mood.danger) {
    // A heartbeat under a restless figure, and no melody.
    if (hits("x..x....x..x....", step)) notes.push_back({Drum, 35});
    add_figure(notes, {Bass, 0, 0.8F, 0.4F}, "0000000000000077", root - 14, step);
    add_figure(notes, {Pluck}, "4547454745474547", root + 7, step);
    notes.push_back({Brush, 0, step % 2 == 0 ? 1 : 0.5F});
    return notes;
  }
  // Each of the first stages adds a part.
  add_figure(notes, {Bass}, mood.stage < 2 ? "0.....0...4....." : "0..0..7.0..4..7.", root - 14, step);
  add_figure(notes, {Pluck}, mood.stage < 3 ? "..4...7...2...7." : "0.47.4790.47.974", root, step);
  if (hits(mood.stage < 1 ? "x.......x......." : "x...x...x...x...", step)) notes.push_back({Drum, 35, 0.8F});
  if (hits(mood.stage < 5 ? "..x...x...x...x." : "..xx..x...xx..xx", step)) notes.push_back({Brush});
  if (mood.stage >= 1 && hits("....x.......x...", step)) notes.push_back({Brush, 0, 1.6F, 2.5F});
  if (!resting) add_melody(notes, again ? Bell : Lead, bar, step);
  return notes;
}

}  // namespace tenwide::ui
