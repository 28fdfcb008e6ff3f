#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "proto/protocol.pb.h"

namespace tenwide::store {

/// The part of a moderator's list that was asked for.
struct ListPage {
  std::string filter;
  std::uint32_t offset = 0;
  std::uint32_t most = 0;

  /// Counts the list's next row if the filter is in `key`, and gives it a place if it is on this page.
  pb::Moderated::Row* add_to(pb::Moderated& list, std::string_view key) const {
    if (key.find(filter) == std::string_view::npos) return nullptr;
    const std::uint32_t place = list.total();
    list.set_total(place + 1);
    return place >= offset && place - offset < most ? list.add_rows() : nullptr;
  }
};

}  // namespace tenwide::store
