#pragma once

#include "server/hall/context.hpp"

namespace tenwide::hall {

/// The first of the connections that the request's subject picks, by name.
pb::Moderated online_list(const Context& context, const pb::Moderate& request, std::size_t most);
/// Of the rows of one or more such lists.
void keep_page(pb::Moderated& list, std::uint32_t offset, std::size_t most);

}  // namespace tenwide::hall
