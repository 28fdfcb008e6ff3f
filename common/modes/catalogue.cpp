#include "common/modes/catalogue.hpp"

#include <algorithm>

namespace tenwide::modes {

std::vector<rules::SharedRuleset> Catalogue::current() const {
  std::vector<rules::SharedRuleset> newest = all_;
  std::erase_if(newest, [&](const rules::SharedRuleset& ruleset) { return superseded(*ruleset); });
  return newest;
}

std::vector<rules::SharedRuleset> Catalogue::for_rooms() const {
  std::vector<rules::SharedRuleset> playable = current();
  std::erase_if(playable, [](const rules::SharedRuleset& ruleset) { return !ruleset->playable_in_rooms(); });
  return playable;
}

std::optional<rules::SharedRuleset> Catalogue::find(const rules::ModeId& id) const {
  for (const rules::SharedRuleset& ruleset : all_) {
    if (!id.key.empty() && id.key != ruleset->id.key) continue;
    if (id.revision == 0 ? !superseded(*ruleset) : id.revision == ruleset->id.revision) return ruleset;
  }
  return std::nullopt;
}

std::string Catalogue::why_missing(const rules::ModeId& id) const {
  const auto newest = find({id.key});
  if (!newest || id.key.empty()) return "the modes are " + keys_of(current(), "and");
  return id.key + " has no revision " + std::to_string(id.revision) + "; its newest is " +
         std::to_string((*newest)->id.revision);
}

std::optional<rules::SharedRuleset> Catalogue::rated() const {
  for (const rules::SharedRuleset& ruleset : for_rooms()) {
    if (ruleset->ranking == rules::Ranking::Rating) return ruleset;
  }
  return std::nullopt;
}

bool Catalogue::superseded(const rules::Ruleset& ruleset) const {
  return std::ranges::any_of(all_, [&](const rules::SharedRuleset& other) {
    return other->id.key == ruleset.id.key && other->id.revision > ruleset.id.revision;
  });
}

std::string keys_of(const std::vector<rules::SharedRuleset>& rulesets, std::string_view conjunction) {
  std::string keys;
  for (std::size_t index = 0; index < rulesets.size(); ++index) {
    if (index > 0) keys += index + 1 < rulesets.size() ? ", " : " " + std::string(conjunction) + " ";
    keys += rulesets[index]->id.key;
  }
  return keys;
}

}  // namespace tenwide::modes
