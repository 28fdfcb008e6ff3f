#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "server/store/error.hpp"
#include "server/store/location.hpp"
#include "server/store/options.hpp"
#include "server/store/requests.hpp"

namespace tenwide::store {

/// A server's database. One thread at a time may use it. Once it is open, a fault of the storage is never
/// thrown: it is answered with "not stored" or "unavailable".
class Store {
 public:
  /// With SQLite, it makes the folder and the database if need be, and keeps other servers out of the folder.
  /// Throws StoreError, having changed nothing in a database that is damaged, foreign or newer.
  explicit Store(const Location& location, Options options = {});
  Store(Store&&) noexcept;
  Store& operator=(Store&&) noexcept;
  ~Store();

  /// The solo games that were under way, oldest first, each with its state or else all its events. Throws
  /// StoreError.
  std::vector<Progress> unfinished();

  /// What the hall must know before it serves anyone. Throws StoreError.
  CommunityState community();

  /// For the links that the operator's commands print. If it cannot be written now, it is later.
  void record_link(std::string link);

  /// What a write's answer reports is on disk. Some requests say that they have no answer.
  std::optional<StoreResponse> serve(const Request& request);

  /// Those that write share one transaction. The answers are in order, with any `take_admin_changes()` among
  /// them. A Health and a CommunityState come before them if those have changed, and any Orders after them.
  /// Given no requests, a failing store tries whether it can write again.
  std::vector<StoreResponse> serve_all(std::span<const Request> requests);

  /// What operators' commands have done since it was last reported.
  std::optional<AdminChanges> take_admin_changes();

  /// Applies as further results are stored.
  void set_retention(const Retention& retention);

  /// Whether a write has failed, and none as large has worked since.
  [[nodiscard]] bool failing() const;

  /// Whether a Forget or a HoldingChange could not be written. Every later call tries it again.
  [[nodiscard]] bool has_writes_to_repeat() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tenwide::store
