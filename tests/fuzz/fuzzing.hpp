#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace tenwide::fuzz {

inline std::string_view bytes_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

/// A promise that no input may break.
inline void require(bool kept, const char* promise) {
  if (kept) return;
  std::printf("broken: %s\n", promise);
  std::fflush(stdout);
  std::abort();
}

/// A number from 0 to `most`.
inline std::uint32_t pick(FuzzedDataProvider& input, std::uint32_t most) {
  return input.ConsumeIntegralInRange<std::uint32_t>(0, most);
}

}  // namespace tenwide::fuzz
