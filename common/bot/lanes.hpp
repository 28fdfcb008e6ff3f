#pragma once

// The arithmetic for evaluating many placements at once, one in each lane of a vector. A kernel is written
// once, as a template over the vector's type, and run_in_lanes compiles it for each set of instructions.
// Everything here must be inlined into run_in_lanes, as only there are the wider instructions allowed.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "common/bot/grid.hpp"
#include "common/bot/instructions.hpp"

#define TENWIDE_LANEWISE [[gnu::always_inline]] inline

namespace tenwide::bot::lanes {

using Four = std::int32_t __attribute__((vector_size(16)));
using Eight = std::int32_t __attribute__((vector_size(32)));
using Sixteen = std::int32_t __attribute__((vector_size(64)));

template <typename V>
inline constexpr std::size_t kCount = sizeof(V) / sizeof(std::int32_t);

/// A lane holds this much of a column. A stack that goes higher is evaluated as if it were cut off here.
inline constexpr int kRows = 29;
inline constexpr std::int32_t kWall = (1 << kRows) - 1;

// A condition is a lane of all ones or all zeros. They are made by subtracting, since g++ settles how to
// compare vectors before it inlines, and would then compare the wider ones lane by lane.

template <typename V>
TENWIDE_LANEWISE V negative(const V& v) {
  return v >> 31;
}

/// For lanes that are not negative.
template <typename V>
TENWIDE_LANEWISE V zero(const V& v) {
  return negative(v - 1);
}

template <typename V>
TENWIDE_LANEWISE V choose(const V& condition, const V& yes, const V& no) {
  return (condition & yes) | (~condition & no);
}

template <typename V>
TENWIDE_LANEWISE V positive_part(const V& v) {
  return v & ~negative(v);
}

template <typename V>
TENWIDE_LANEWISE V magnitude(const V& v) {
  return (v ^ negative(v)) - negative(v);
}

template <typename V>
TENWIDE_LANEWISE V smaller(const V& a, const V& b) {
  return a - positive_part(a - b);
}

template <typename V>
TENWIDE_LANEWISE bool any(const V& v) {
  std::array<std::uint64_t, sizeof(V) / sizeof(std::uint64_t)> words;
  std::memcpy(words.data(), &v, sizeof v);
  std::uint64_t all = 0;
  for (const std::uint64_t word : words) all |= word;
  return all != 0;
}

template <typename V>
TENWIDE_LANEWISE void replace_by_bit_count(V& v) {
  v -= (v >> 1) & 0x55555555;
  v = (v & 0x33333333) + ((v >> 2) & 0x33333333);
  v = (v + (v >> 4)) & 0x0f0f0f0f;
  v += v >> 8;
  v = (v + (v >> 16)) & 0x3f;
}

#ifdef __x86_64__
/// Looks each half byte up in a table, and adds the eight up by two multiplications.
[[gnu::target("avx2")]] inline void replace_by_bit_count(Eight& v) {
  const __m256i table =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  const __m256i low = _mm256_shuffle_epi8(table, reinterpret_cast<__m256i>(v & 0x0f0f0f0f));
  const __m256i high = _mm256_shuffle_epi8(table, reinterpret_cast<__m256i>((v >> 4) & 0x0f0f0f0f));
  const __m256i pairs = _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1));
  v = reinterpret_cast<Eight>(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
}

[[gnu::target("avx512f,avx512vpopcntdq")]] inline void replace_by_bit_count(Sixteen& v) {
  v = reinterpret_cast<Sixteen>(_mm512_popcnt_epi32(reinterpret_cast<__m512i>(v)));
}
#endif

template <typename V>
TENWIDE_LANEWISE V count(const V& cells) {
  V v = cells;
  replace_by_bit_count(v);
  return v;
}

/// A column with its holes filled in.
template <typename V>
TENWIDE_LANEWISE V solid(const V& column) {
  V v = column | (column >> 1);
  v |= v >> 2;
  v |= v >> 4;
  v |= v >> 8;
  return v | (v >> 16);
}

/// Stores as many lanes as there is room for.
template <typename V>
TENWIDE_LANEWISE void store(const V& v, std::span<int> to) {
  std::memcpy(to.data(), &v, std::min(sizeof v, to.size_bytes()));
}

/// A piece in each lane.
template <typename V>
struct Pieces {
  V cells;  ///< As Shape::packed.
  V x;
  V y;

  /// Takes as many landings as there are lanes. Any lanes left over get a piece with no cells.
  TENWIDE_LANEWISE static Pieces of(const Shapes& shapes, std::span<const Landing> landings) {
    std::array<std::int32_t, kCount<V>> words{};
    for (std::size_t lane = 0; lane < std::min(words.size(), landings.size()); ++lane) {
      const Landing& at = landings[lane];
      words[lane] = shapes.of(at).packed | at.x << 16 | at.y << 24;
    }
    V all;
    std::memcpy(&all, words.data(), sizeof all);
    return {all & 0xffff, (all >> 16) & 0xff, smaller(all >> 24, V{} + (kRows - 4))};
  }
};

/// What a lock did.
template <typename V>
struct Locked {
  V piece_rows;     ///< The rows that the piece covered.
  V cleared;        ///< How many rows.
  V cells_cleared;  ///< How many of the piece's own cells went with them.
};

/// A field in each lane.
template <typename V>
struct Fields {
  std::array<V, kWidth> columns;

  TENWIDE_LANEWISE static Fields of(const Grid& grid) {
    Fields fields;
    for (int x = 0; x < kWidth; ++x)
      fields.columns[x] = V{} + static_cast<std::int32_t>(grid.columns[x] & kWall);
    return fields;
  }

  TENWIDE_LANEWISE V column_or_wall(int x) const { return x < 0 || x >= kWidth ? V{} + kWall : columns[x]; }

  TENWIDE_LANEWISE Locked<V> lock(const Pieces<V>& pieces) {
    V full = V{} + kWall;
    V rest = pieces.cells;
    for (int x = 0; x < kWidth; ++x) {
      const V before_piece = negative(x - pieces.x);
      columns[x] |= (rest & 15 & ~before_piece) << pieces.y;
      rest = choose(before_piece, rest, rest >> 4);
      full &= columns[x];
    }
    const V pairs = pieces.cells | (pieces.cells >> 8);
    const Locked<V> locked{.piece_rows = ((pairs | (pairs >> 4)) & 15) << pieces.y,
                           .cleared = count(full),
                           .cells_cleared = count(pieces.cells & (((full >> pieces.y) & 15) * 0x1111))};
    for (; any(full); full = (full & (full - 1)) >> 1) {
      const V below = (full - 1) & ~full;
      for (V& column : columns) column = choose(below, column, column >> 1);
    }
    return locked;
  }
};

template <typename Kernel>
[[gnu::flatten]] void run_portable(Kernel& kernel) {
  kernel.template run<Four>();
}

#ifdef __x86_64__
template <typename Kernel>
[[gnu::target("avx2"), gnu::flatten]] void run_avx2(Kernel& kernel) {
  kernel.template run<Eight>();
}

template <typename Kernel>
[[gnu::target("avx512f,avx512vpopcntdq"), gnu::flatten]] void run_avx512(Kernel& kernel) {
  kernel.template run<Sixteen>();
}
#endif

/// Calls `kernel.run<V>()` with the widest V that the instructions have.
template <typename Kernel>
void run_in_lanes([[maybe_unused]] Instructions instructions, Kernel kernel) {
#ifdef __x86_64__
  if (instructions == Instructions::Avx512) return run_avx512(kernel);
  if (instructions == Instructions::Avx2) return run_avx2(kernel);
#endif
  run_portable(kernel);
}

}  // namespace tenwide::bot::lanes
