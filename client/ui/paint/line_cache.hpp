#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace tenwide::ui {

/// Keeps a value for each line of text that has been used lately, at each size.
template <typename Value>
class LineCache {
 public:
  /// It holds two generations, each of about this many characters.
  static constexpr std::size_t kGeneration = 65'536;

  /// Calls `make` for a line that it does not have. The reference lasts until the next call.
  template <typename Make>
  Value& get(std::u32string_view characters, int size, Make make) {
    constexpr std::size_t kOverhead = 16;
    key_.assign(characters) += static_cast<char32_t>(size);
    if (const auto found = recent_.find(key_); found != recent_.end()) return found->second;
    auto kept = older_.extract(key_);
    if (held_ > kGeneration) {
      older_ = std::exchange(recent_, {});
      held_ = 0;
    }
    held_ += key_.size() + kOverhead;
    return recent_.emplace(key_, kept ? std::move(kept.mapped()) : make()).first->second;
  }

 private:
  std::unordered_map<std::u32string, Value> recent_;
  std::unordered_map<std::u32string, Value> older_;
  std::size_t held_ = 0;
  std::u32string key_;
};

}  // namespace tenwide::ui
