#pragma once

#include <cstdint>
#include <string>

#include "server/store/database.hpp"
#include "server/store/list_page.hpp"
#include "server/store/requests.hpp"

/// Players' reports. With the flagged games, the open ones are the moderators' cases.
namespace tenwide::store {

/// Counting those that are open, and those of the last day.
inline constexpr int kMostReportsOfOnePlayer = 10;
inline constexpr int kMostOpenReports = 1000;
/// The latest. `review` lists them all.
inline constexpr int kMostFlaggedCases = 1000;

/// Returns a line for the log, or none if it only repeats an open report. Throws StoreError to refuse it.
std::string file_report(Database& database, const FileReport& request, std::int64_t now);

bool is_open_report(Database& database, RowId report);
/// Whether it names the player, or a game in which they played.
bool is_report_about(Database& database, RowId report, RowId player);
/// Such a game keeps its replay.
Rows has_open_report(Database& database, RowId game);

void close_report(Database& database, RowId report, std::int64_t now);
void close_reports_of_game(Database& database, const std::string& game_id, std::int64_t now);
/// Those that name the player, or a solo game of theirs.
void close_reports_of_player(Database& database, RowId player, std::int64_t now);
/// Deletes those that were made by then.
void drop_reports_until(Database& database, std::int64_t time);

pb::Moderated list_cases(Database& database, const ListPage& page);

}  // namespace tenwide::store
