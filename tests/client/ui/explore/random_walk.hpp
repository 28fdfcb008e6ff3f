#pragma once

#include "tests/client/ui/explore/user.hpp"

namespace tenwide::explore {

/// Gives random input amid random incidents, and now and then takes a way out to the title.
void walk_at_random(User& user, std::size_t steps);

}  // namespace tenwide::explore
