#pragma once

#include <gtest/gtest.h>

#include <ostream>

#include "tests/client/session/fake_network.hpp"

namespace tenwide::test {

/// For a suite whose tests run against a server with request ids, and against one without.
using EachRelease = testing::TestWithParam<ServerRelease>;

inline auto each_release() {
  return testing::Values(ServerRelease::Current, ServerRelease::V10);
}

inline std::ostream& operator<<(std::ostream& out, ServerRelease server) {
  return out << (server == ServerRelease::Current ? "current" : "release_1_0");
}

}  // namespace tenwide::test
