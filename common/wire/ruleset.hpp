#pragma once

#include <optional>

#include "common/rules/ruleset.hpp"
#include "proto/ruleset.pb.h"

/// Rulesets to and from protobuf, and the four modes that release 1.0 names by a number.
namespace tenwide::wire {

pb::ModeId to_wire(const rules::ModeId& id);
/// Nothing, unless the key is well formed.
std::optional<rules::ModeId> from_wire(const pb::ModeId& id);

pb::Ruleset to_wire(const rules::Ruleset& ruleset);
/// Nothing, if it has no id or no title. Mechanics that this program lacks, or that lie outside its limits,
/// give a ruleset with `has_unknown_mechanics`. Its words are safe to print.
std::optional<rules::SharedRuleset> from_wire(const pb::Ruleset& ruleset);

/// MODE_OTHER, unless release 1.0 has these rules.
pb::Mode mode_number(const rules::Ruleset& ruleset);
/// Revision 1 of that mode. Nothing for MODE_OTHER.
std::optional<rules::ModeId> numbered_mode(pb::Mode number);

/// Names the mode in a message that has both `mode` and `mode_id`.
template <typename Message>
void write_mode(const rules::Ruleset& ruleset, Message& out) {
  out.set_mode(mode_number(ruleset));
  *out.mutable_mode_id() = to_wire(ruleset.id);
}

/// The mode that such a message names, from either release.
template <typename Message>
std::optional<rules::ModeId> read_mode(const Message& message) {
  return message.has_mode_id() ? from_wire(message.mode_id()) : numbered_mode(message.mode());
}

/// This build's own ruleset for a mode of release 1.0.
std::optional<rules::SharedRuleset> numbered_ruleset(pb::Mode number);

/// The rules of a Table or a Replay, from either release.
template <typename Message>
std::optional<rules::SharedRuleset> read_ruleset(const Message& message) {
  return message.has_ruleset() ? from_wire(message.ruleset()) : numbered_ruleset(message.mode());
}

}  // namespace tenwide::wire
