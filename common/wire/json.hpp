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

/// `games`, `players` or `bots`, in either letter case.
std::optional<pb::View> view_from_name(std::string_view name);

}  // namespace tenwide::wire
