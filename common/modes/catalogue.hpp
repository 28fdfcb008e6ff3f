#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/rules/ruleset.hpp"

namespace tenwide::modes {

/// A list of modes with their old revisions: this build's own, or those that a server has named.
class Catalogue {
 public:
  Catalogue() = default;
  explicit Catalogue(std::vector<rules::SharedRuleset> rulesets) : all_(std::move(rulesets)) {}

  [[nodiscard]] const std::vector<rules::SharedRuleset>& all() const { return all_; }
  /// The newest revision of each mode, in the order that players see them.
  [[nodiscard]] std::vector<rules::SharedRuleset> current() const;
  /// Those of `current` that rooms can play.
  [[nodiscard]] std::vector<rules::SharedRuleset> for_rooms() const;

  /// Revision 0 finds the newest, and an empty key the default mode.
  [[nodiscard]] std::optional<rules::SharedRuleset> find(const rules::ModeId& id) const;
  /// Why `find` gives nothing, in English. It names what there is instead.
  [[nodiscard]] std::string why_missing(const rules::ModeId& id) const;
  /// The mode of quick matches.
  [[nodiscard]] std::optional<rules::SharedRuleset> rated() const;
  [[nodiscard]] bool superseded(const rules::Ruleset& ruleset) const;

 private:
  std::vector<rules::SharedRuleset> all_;
};

/// The modes that catalogue.txt lists.
const Catalogue& built_in();

/// Such as "classic, sprint or versus", for a message in English.
std::string keys_of(const std::vector<rules::SharedRuleset>& rulesets, std::string_view conjunction);

}  // namespace tenwide::modes
