#pragma once

#include <SQLiteCpp/Database.h>

#include <optional>
#include <string>

#include "server/store/store.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::test {

/// A real store, and a second connection to its database that breaks it and looks at what is on disk.
class FaultyDatabase {
 public:
  enum class Fault {
    None,
    Locked,
    NoResults,   ///< Small writes pass and large ones do not, as on a disk that is nearly full.
    Unreadable,  ///< Results can be neither written nor read.
  };

  FaultyDatabase();

  store::Store& store() { return *store_; }
  [[nodiscard]] Fault fault() const { return fault_; }
  void set_fault(Fault fault);
  /// Mends it, and opens it afresh as a new process would.
  void reopen();

  [[nodiscard]] bool holds(const std::string& game_id);
  /// The replay of a stored game. It must have no fault.
  pb::Replay replay_of(const std::string& game_id);

 private:
  TempFolder folder_;
  std::optional<store::Store> store_;
  std::optional<SQLite::Database> outsider_;
  Fault fault_ = Fault::None;
};

}  // namespace tenwide::test
