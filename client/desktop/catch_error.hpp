#pragma once

#include <optional>
#include <stdexcept>

#include "client/ui/services.hpp"

namespace tenwide::ui {

/// Gives what `work` returns, or the error that it throws.
template <typename Outcome, typename Work>
Outcome catch_error(const Work& work) {
  try {
    return work();
  } catch (const std::runtime_error& error) {
    return ServiceError{error.what()};
  }
}

/// For work that returns nothing.
template <typename Work>
std::optional<ServiceError> error_of(const Work& work) {
  return catch_error<std::optional<ServiceError>>([&] {
    work();
    return std::nullopt;
  });
}

}  // namespace tenwide::ui
