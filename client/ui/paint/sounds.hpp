#pragma once

#include <cstdint>
#include <vector>

namespace tenwide::ui {

enum class Cue { Lock, Clear, Quad, Garbage, GameOver, Win, Tick, Start, Incoming, Danger, Knockout, Record };

inline constexpr unsigned kSampleRate = 44'100;

/// One channel.
std::vector<std::int16_t> synthesize(Cue cue);

}  // namespace tenwide::ui
