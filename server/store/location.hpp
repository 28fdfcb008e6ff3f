#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace tenwide::store {

/// Where a database is: a folder with SQLite's file, or else a PostgreSQL database that nodes share.
struct Location {
  // NOLINTNEXTLINE(google-explicit-constructor): a folder is the usual location.
  Location(std::filesystem::path data, std::string database = "")
      : folder(std::move(data)), url(std::move(database)) {}

  [[nodiscard]] bool shared() const { return !url.empty(); }

  std::filesystem::path folder;
  std::string url;
};

/// A PostgreSQL URL as it may be shown. Throws std::invalid_argument, saying what it "must be" and repeating
/// none of it.
std::string without_password(std::string_view url);

/// Gives a PostgreSQL database Tenwide's tables, unless it has them. Several may do so at once. Throws
/// StoreError.
void make_database(const std::string& url);

}  // namespace tenwide::store
