#pragma once

#include "server/hall/context.hpp"

namespace tenwide::hall {

/// Answers LIST_ONLINE with up to `most` rows: by name, and then those who have none.
pb::Moderated online_list(const Context& context, const pb::Moderate& request, std::size_t most);

}  // namespace tenwide::hall
