#pragma once

#include "tests/client/ui/explore/coverage.hpp"
#include "tests/client/ui/explore/user.hpp"

namespace tenwide::explore {

/// Walks until the coverage is complete, or the steps run out. It knows no route beforehand: it learns where
/// each widget and incident leads, and heads for the nearest thing that it has not used or tried.
void tour(User& user, Coverage& coverage, std::size_t most_steps);

}  // namespace tenwide::explore
