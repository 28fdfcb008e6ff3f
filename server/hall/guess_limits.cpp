#include "server/hall/guess_limits.hpp"

namespace tenwide::hall {

Rate GuessLimits::address_rate() const {
  return {.count = limits_.wrong_codes_per_hour, .per = kHour, .burst = limits_.wrong_code_burst};
}

Rate GuessLimits::server_rate() const {
  return {.count = limits_.all_wrong_codes_per_minute,
          .per = kMinute,
          .burst = limits_.all_wrong_codes_per_minute};
}

bool GuessLimits::take(const std::string& address, const text::Code& code, Millis now) {
  TokenBucket& own = by_address_[address];
  if (!own.take(address_rate(), now)) return false;
  if (!code.one_time() || by_all_.take(server_rate(), now)) return true;
  own.give_back(address_rate());
  return false;
}

void GuessLimits::give_back(const std::string& address, const text::Code& code) {
  by_address_[address].give_back(address_rate());
  if (code.one_time()) by_all_.give_back(server_rate());
}

void GuessLimits::sweep(Millis now) {
  std::erase_if(by_address_, [&](const auto& entry) { return entry.second.full(address_rate(), now); });
}

}  // namespace tenwide::hall
