#include "client/browser/host.hpp"

#include <deque>
#include <utility>

namespace tenwide::browser::host {
namespace {

std::deque<std::string>& left_strings() {
  static std::deque<std::string> strings;
  return strings;
}

}  // namespace

std::string take_string() {
  std::string oldest = std::move(left_strings().front());
  left_strings().pop_front();
  return oldest;
}

char* add_string(std::size_t size) {
  return left_strings().emplace_back(size, '\0').data();
}

}  // namespace tenwide::browser::host
