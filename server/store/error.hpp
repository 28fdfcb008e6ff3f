#pragma once

#include <stdexcept>
#include <string>

namespace tenwide::store {

enum class Fault {
  InUse,    ///< Another server holds the folder.
  Missing,  ///< No such database, game or name.
  Damaged,
  Foreign,
  Newer,
  Unusable,  ///< Permissions, a full disk, a lock held too long.
};

/// Its message, in English, names the file and the cause.
class StoreError : public std::runtime_error {
 public:
  StoreError(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}

  [[nodiscard]] Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

}  // namespace tenwide::store
