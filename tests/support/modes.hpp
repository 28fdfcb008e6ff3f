#pragma once

#include <string>

#include "common/modes/catalogue.hpp"

namespace tenwide::test {

/// The newest revision of one of this build's modes.
inline rules::SharedRuleset mode(const std::string& key) {
  return modes::built_in().find({key}).value();
}

}  // namespace tenwide::test
