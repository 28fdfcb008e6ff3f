#pragma once

#include <string>
#include <string_view>

#include "server/store/database.hpp"

/// Between the store's SQL and values, and PostgreSQL's.
namespace tenwide::store {

/// With $1 for ? and ?1, and no INDEXED BY.
std::string in_postgres_dialect(std::string_view sql);

unsigned type_of(const Parameter& parameter);
/// In PostgreSQL's binary format.
std::string encoded(const Parameter& parameter);
/// From its text format.
SqlValue decoded(unsigned type, std::string_view text);

/// PostgreSQL refuses text that has a NUL or is not UTF-8, so such text is made printable.
std::string storable_text(std::string_view text);
/// For CAST(? AS text[]).
std::string text_array(std::span<const std::string> texts);

}  // namespace tenwide::store
