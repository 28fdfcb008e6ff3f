#pragma once

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

/// Who may use a name. Without `writable`, whatever would have to be written is Unavailable.
namespace tenwide::store {

Claimed claim_name(Database& database, const Claim& claim, bool writable);
Claimed find_code_owner(Database& database, const FindCodeOwner& find);
CodeMade make_code(Database& database, const MakeCode& request, bool writable);

}  // namespace tenwide::store
