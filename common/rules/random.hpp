#pragma once

#include <cstdint>

namespace tenwide::rules {

/// The 128-bit key that decides every piece, every starting row and every attack's target and hole in one
/// match.
struct Seed {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  bool operator==(const Seed&) const = default;
};

enum class Stream : std::uint8_t { Pieces, Garbage, StartingRows };

/// SipHash-2-4 (Aumasson and Bernstein) of sixteen bytes, given as two little-endian words.
std::uint64_t sip_hash(Seed key, std::uint64_t first, std::uint64_t second);

/// The nth number of a stream. Seeing some numbers tells nothing about the others.
inline std::uint64_t draw(Seed seed, Stream stream, std::uint64_t n) {
  return sip_hash(seed, static_cast<std::uint64_t>(stream), n);
}

}  // namespace tenwide::rules
