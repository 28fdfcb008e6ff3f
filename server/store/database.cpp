#include "server/store/database.hpp"

#include <fmt/format.h>

#include <utility>

#include "common/text/unicode.hpp"

namespace tenwide::store {

const ResultSet& Rows::arrived() {
  if (!outcome_->arrived) database_->wait();
  if (!outcome_->arrived) throw DatabaseError("a statement was lost with its connection");
  return *outcome_;
}

bool Rows::next() {
  const ResultSet& outcome = arrived();
  if (rows_read_ * outcome.columns >= outcome.cells.size()) return false;
  ++rows_read_;
  return true;
}

const SqlValue& Rows::cell(int column) const {
  return outcome_->cells.at((rows_read_ - 1) * outcome_->columns + column);
}

std::int64_t Rows::integer(int column) const {
  const auto* const whole = std::get_if<std::int64_t>(&cell(column));
  return whole != nullptr ? *whole : 0;
}

double Rows::real(int column) const {
  const auto* const fraction = std::get_if<double>(&cell(column));
  return fraction != nullptr ? *fraction : static_cast<double>(integer(column));
}

std::string Rows::bytes(int column) const {
  const auto* const text = std::get_if<std::string>(&cell(column));
  return text != nullptr ? *text : "";
}

std::optional<std::int64_t> Rows::number() {
  return next() && !null(0) ? std::optional(integer(0)) : std::nullopt;
}

std::vector<RowId> first_column(Rows rows) {
  std::vector<RowId> ids;
  while (rows.next()) ids.push_back(rows.integer(0));
  return ids;
}

Transaction::~Transaction() {
  if (database_ == nullptr) return;
  database_->in_transaction_ = false;
  database_->roll_back();
}

void Transaction::commit() {
  database_->commit();
  std::exchange(database_, nullptr)->in_transaction_ = false;
}

Transaction Database::begin_writing(const Locks& locks) {
  return start(&locks);
}

Transaction Database::begin_reading() {
  return start(nullptr);
}

Transaction Database::start(const Locks* locks) {
  uncounted_scores.clear();
  begin(locks);
  in_transaction_ = true;
  return Transaction(*this);
}

std::string shown(const std::filesystem::path& path) {
  return text::printable(path.string(), 400);
}

void throw_translated(const std::string& name, const std::string& advice, const DatabaseError& error) {
  if (error.kind() == DatabaseError::Kind::Damaged) {
    throw StoreError(StoreFault::Damaged, fmt::format("the database {} is damaged ({}){}", name,
                                                      text::printable(error.what()), advice));
  }
  throw StoreError(StoreFault::Unusable, fmt::format("cannot use the database {}: {}", name, error.what()));
}

}  // namespace tenwide::store
