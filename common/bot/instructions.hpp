#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tenwide::bot {

/// The vector instructions that evaluate placements. All give the same scores; the later ones are faster.
enum class Instructions : std::uint8_t { Portable, Avx2, Avx512 };

inline constexpr std::array kInstructions{Instructions::Portable, Instructions::Avx2, Instructions::Avx512};

constexpr std::string_view name_of(Instructions instructions) {
  constexpr std::array<std::string_view, kInstructions.size()> kNames{"portable", "avx2", "avx512"};
  return kNames[static_cast<std::size_t>(instructions)];
}

/// This processor has these, and all before them.
inline Instructions best_instructions() {
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2")) return Instructions::Portable;
  const bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vpopcntdq");
  return wide ? Instructions::Avx512 : Instructions::Avx2;
#else
  return Instructions::Portable;
#endif
}

}  // namespace tenwide::bot
