#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "server/store/answerer.hpp"
#include "server/store/retention.hpp"

namespace tenwide::store {

/// Requests that are served together. Those that write share one transaction.
class Batch {
 public:
  /// Answers a request outside any transaction, and never throws.
  using Read = std::function<Answer(const Request&)>;

  /// It reads what it must to know which of them write. A returning player needs no lock, and so is let in
  /// whatever holds it.
  Batch(std::span<const Request> requests, Read read);

  [[nodiscard]] bool writes() const { return !writing_.empty(); }
  [[nodiscard]] Locks locks() const;
  /// Roughly how much it adds to the database.
  [[nodiscard]] std::size_t bytes_to_write() const;
  [[nodiscard]] NewResults results() const;

  /// In the transaction.
  void write(Answerer& answerer);
  /// The transaction was not committed.
  void undo();
  /// Reads whatever has no answer yet. The answers are in order.
  std::vector<StoreResponse> finish();

 private:
  std::span<const Request> requests_;
  Read read_;
  std::vector<std::size_t> writing_;
  /// Nothing for one that has not been served.
  std::vector<std::optional<Answer>> answers_;
};

}  // namespace tenwide::store
