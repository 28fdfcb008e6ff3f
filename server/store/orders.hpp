#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

/// The table through which `give_order` reaches a running server.
namespace tenwide::store {

/// By then its command has given up, so an older order is never carried out.
inline constexpr std::int64_t kOrderLifeMs = 10'000;

/// An order that a command has put in the table, in the way of its engine.
struct PlacedOrder {
  RowId id = 0;
  std::string server;  ///< For messages.
  std::function<bool()> server_runs;
};

/// Waits for the answer, and deletes the order. Throws StoreError for a refusal, or if no answer comes.
pb::Moderated collect_answer(Database& database, const PlacedOrder& order);

void answer_order(Database& database, const AnswerOrder& answer);

}  // namespace tenwide::store
