#pragma once

#include <atomic>
#include <cstdint>
#include <list>
#include <string>
#include <thread>

#include "common/base/file_descriptor.hpp"
#include "tests/bench/server/machine.hpp"
#include "tests/support/private_postgres.hpp"

namespace tenwide::bench {

/// Stands before a PostgreSQL as a network would, and counts round trips. It must outlive its clients.
class DistantDatabase {
 public:
  DistantDatabase(const test::PrivatePostgres& postgres, Micros round_trip);
  DistantDatabase(const DistantDatabase&) = delete;
  DistantDatabase& operator=(const DistantDatabase&) = delete;
  ~DistantDatabase();

  [[nodiscard]] std::string url() const {
    return "postgresql://tenwide@/postgres?host=" + folder_.path().string();
  }
  /// Each time that a client has sent something after it was sent something.
  [[nodiscard]] std::int64_t round_trips() const { return round_trips_; }

 private:
  void carry(const FileDescriptor& client);

  test::TempFolder folder_;
  std::filesystem::path target_;
  Micros one_way_;
  FileDescriptor listener_;
  std::atomic<std::int64_t> round_trips_ = 0;
  std::jthread acceptor_;
};

}  // namespace tenwide::bench
