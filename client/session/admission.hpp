#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "client/session/options.hpp"
#include "client/session/transport.hpp"

namespace tenwide::client {

/// Chooses the name, the secret and the code of each Hello, until the server takes one or none is left.
class Admission {
 public:
  /// Both must outlive it.
  Admission(const SessionOptions& options, Transport& transport) : options_(options), transport_(transport) {}

  /// For the next link. A client with no name borrows a stored one, but only straight after a private server
  /// has refused it: any other server would take that for a claim.
  [[nodiscard]] const std::optional<text::Name>& name() const {
    return borrowed_ ? borrowed_ : options_.name;
  }
  /// Whether a new link may get in, now that the server has turned private.
  [[nodiscard]] bool can_borrow() const { return !options_.name && !stored_names_.empty(); }

  void introduce(pb::Hello& hello, const Opened& opened);
  /// These take the answer to that Hello, and say whether another link should follow at once.
  bool tries_again_after(const pb::Welcome& welcome);
  bool tries_again_after(const Failure& failure);
  /// The link has ended. Unless it has `for_good`, the secrets that were refused are not sent again.
  void end(bool for_good);

 private:
  /// A code makes the server accept whatever secret comes with it. An old one may have been revoked because
  /// it was stolen, so a device that has one first finds out whether it works, and otherwise makes another.
  enum class CodeStep { Unknown, FindingOwner, TestingSecrets, UsingCode };

  bool borrow_next();

  const SessionOptions& options_;
  Transport& transport_;
  CodeStep step_ = CodeStep::Unknown;
  std::vector<std::string> untried_secrets_;  // The first is the one that was sent.
  std::set<std::string> refused_secrets_;
  std::string spare_secret_;
  std::vector<text::Name> stored_names_;
  std::size_t borrowings_ = 0;
  std::optional<text::Name> borrowed_;
};

}  // namespace tenwide::client
