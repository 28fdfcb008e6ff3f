#pragma once

#include <stdexcept>
#include <string>

namespace tenwide::store {

enum class StoreFault {
  InUse,    ///< Another server holds the folder.
  Missing,  ///< No such database, game or name.
  Damaged,
  Foreign,
  Newer,
  Unusable,  ///< Permissions, a full disk, a lock held too long.
  Invalid,   ///< An argument that no database could accept.
  Forbidden,
  NotModerator,
};

/// Its message, in English, names the file and the cause.
class StoreError : public std::runtime_error {
 public:
  StoreError(StoreFault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}

  [[nodiscard]] StoreFault fault() const { return fault_; }

 private:
  StoreFault fault_;
};

}  // namespace tenwide::store
