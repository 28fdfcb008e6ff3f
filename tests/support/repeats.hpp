#pragma once

namespace tenwide::test {

/// How often to repeat seeded work. A sanitizer makes each time many times slower, and finds its faults in
/// the first few.
constexpr int repeats(int times) {
  return TENWIDE_SANITIZED ? times / 4 : times;
}

}  // namespace tenwide::test
