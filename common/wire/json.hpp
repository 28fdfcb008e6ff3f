#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/modes/catalogue.hpp"
#include "proto/protocol.pb.h"

/// The JSON that both tenwide-cli and the HTTP routes give. Each game must name its mode.
namespace tenwide::wire {

std::string to_json(const pb::Top& top);
std::string to_json(const pb::Games& games);
std::string to_json(const modes::Catalogue& catalogue);
std::string to_json(const pb::Profile& profile);
/// Only the profile's games.
std::string history_json(const pb::Profile& profile);

/// Empty for a game that has not ended.
std::string_view ending_name(pb::Ending ending);

/// `games`, `players` or `bots`, in either letter case.
std::optional<pb::View> view_from_name(std::string_view name);

}  // namespace tenwide::wire
