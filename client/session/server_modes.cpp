#include "client/session/server_modes.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "common/wire/ruleset.hpp"

namespace tenwide::client {
namespace {

constexpr std::size_t kMostModes = 64;

bool has_rulesets(const pb::Welcome& welcome) {
  return std::ranges::count(welcome.features(), pb::FEATURE_RULESETS) > 0;
}

std::vector<rules::SharedRuleset> listed_modes(const pb::Welcome& welcome) {
  std::vector<rules::SharedRuleset> listed;
  for (const pb::Ruleset& message : welcome.modes()) {
    const auto ruleset = wire::from_wire(message);
    if (ruleset && listed.size() < kMostModes) listed.push_back(*ruleset);
  }
  return listed;
}

std::vector<rules::SharedRuleset> numbered_modes(const pb::Welcome& welcome) {
  std::vector<rules::SharedRuleset> numbered;
  for (const rules::SharedRuleset& own : modes::built_in().all()) {
    if (wire::mode_number(*own) == pb::MODE_OTHER) continue;
    rules::Ruleset ruleset = *own;
    ruleset.actions.erase(rules::Action::Flip);
    ruleset.has_unknown_mechanics = welcome.rules_revision() != ruleset.id.revision;
    numbered.emplace_back(std::move(ruleset));
  }
  return numbered;
}

template <typename Message>
void add_mode_id(Message& message) {
  if (message.has_mode_id()) return;
  *message.mutable_mode_id() =
      wire::to_wire(wire::numbered_mode(message.mode()).value_or(rules::ModeId{"other"}));
}

}  // namespace

ServerModes::ServerModes(const pb::Welcome& welcome)
    : Catalogue(has_rulesets(welcome) ? listed_modes(welcome) : numbered_modes(welcome)),
      takes_rulesets_(has_rulesets(welcome)) {}

rules::SharedRuleset ServerModes::ruleset_of(const pb::ModeId& id) const {
  const rules::ModeId wanted{id.key(), id.revision()};
  if (const auto listed = find(wanted)) return *listed;
  return rules::SharedRuleset({.id = wanted,
                               .title = {wanted.key},
                               .mechanics = rules::kModernMechanics,
                               .actions = rules::kModernActions,
                               .has_unknown_mechanics = true});
}

rules::SharedRuleset ServerModes::mode_behind(const rules::SharedRuleset& ruleset) const {
  return find(ruleset->id).value_or(modes::built_in().find(ruleset->id).value_or(ruleset));
}

void ServerModes::write_for_server(pb::ClientMessage& request) const {
  const auto write = [&](auto& message) {
    wire::write_mode(*ruleset_of(message.mode_id()), message);
    if (!takes_rulesets_) message.clear_mode_id();
  };
  if (request.has_play()) write(*request.mutable_play());
  // A board that is not predicted has no clock here to count down by.
  if (request.play().countdown() && ruleset_of(request.play().mode_id())->has_unknown_mechanics)
    request.mutable_play()->clear_countdown();
  if (request.has_top()) write(*request.mutable_top());
  if (request.has_create_room()) write(*request.mutable_create_room());
  if (!request.join_room().has_create_id()) return;
  pb::JoinRoom& join = *request.mutable_join_room();
  const rules::SharedRuleset ruleset = ruleset_of(join.create_id());
  join.set_create(wire::mode_number(*ruleset));
  *join.mutable_create_id() = wire::to_wire(ruleset->id);
  if (!takes_rulesets_) join.clear_create_id();
}

void ServerModes::complete(pb::ServerMessage& message) const {
  if (message.welcome().has_resumable()) add_mode_id(*message.mutable_welcome()->mutable_resumable());
  if (message.has_top()) add_mode_id(*message.mutable_top());
  if (message.has_room()) add_mode_id(*message.mutable_room());
  if (message.has_games()) {
    for (pb::Games::Entry& entry : *message.mutable_games()->mutable_entries()) add_mode_id(entry);
  }
  if (message.has_rooms()) {
    for (pb::Rooms::Entry& entry : *message.mutable_rooms()->mutable_entries()) add_mode_id(entry);
  }
  if (!message.has_table() || message.table().has_ruleset()) return;
  const auto id = wire::numbered_mode(message.table().mode());
  if (id) *message.mutable_table()->mutable_ruleset() = wire::to_wire(*ruleset_of(wire::to_wire(*id)));
}

}  // namespace tenwide::client
