#include "server/store/export_json.hpp"

#include <openssl/evp.h>

#include "common/replay/bot_detection.hpp"
#include "common/text/format.hpp"
#include "common/wire/json.hpp"

namespace tenwide::store {
namespace {

Json json_of(const Rows& row, int column, ExportColumn::Kind kind) {
  using enum ExportColumn::Kind;
  if (row.null(column)) return nullptr;
  switch (kind) {
    case Text: return row.bytes(column);
    case Count: return row.integer(column);
    case Real: return row.real(column);
    case Truth: return row.integer(column) != 0;
    case Time: return row.integer(column) == 0 ? Json() : Json(text::iso_time(row.integer(column)));
    case Ending: return wire::ending_name(static_cast<pb::Ending>(row.integer(column)));
    case Flag: return replay::reason_for(static_cast<pb::Flag>(row.integer(column)));
  }
  return nullptr;
}

}  // namespace

Json object_of(const Rows& row, const ExportColumns& columns) {
  Json object = Json::object();
  for (int at = 0; const ExportColumn& column : columns) object[column.key] = json_of(row, at++, column.kind);
  return object;
}

Json base64_of(const std::optional<std::string>& bytes) {
  if (!bytes) return nullptr;
  std::string encoded((bytes->size() + 2) / 3 * 4 + 1, '\0');
  encoded.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(encoded.data()),
                                 reinterpret_cast<const unsigned char*>(bytes->data()),
                                 static_cast<int>(bytes->size())));
  return encoded;
}

}  // namespace tenwide::store
