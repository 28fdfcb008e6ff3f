#include "server/hall/guess_limits.hpp"

namespace tenwide::hall {

GuessLimits::GuessLimits(const GameLimits& limits)
    : address_rate_{.count = limits.wrong_codes_per_hour, .per = kHour, .burst = limits.wrong_code_burst},
      server_rate_{.count = limits.all_wrong_codes_per_minute,
                   .per = kMinute,
                   .burst = limits.all_wrong_codes_per_minute} {}

bool GuessLimits::take(const std::string& address, const text::Code& code, Millis now) {
  TokenBucket& own = by_address_[address];
  if (!own.take(address_rate_, now)) return false;
  if (!code.one_time() || by_all_.take(server_rate_, now)) return true;
  own.give_back(address_rate_);
  return false;
}

void GuessLimits::give_back(const std::string& address, const text::Code& code) {
  by_address_[address].give_back(address_rate_);
  if (code.one_time()) by_all_.give_back(server_rate_);
}

void GuessLimits::sweep(Millis now) {
  std::erase_if(by_address_, [&](const auto& entry) { return entry.second.full(address_rate_, now); });
}

}  // namespace tenwide::hall
