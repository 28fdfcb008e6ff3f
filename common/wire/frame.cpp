#include "common/wire/frame.hpp"

#include <algorithm>
#include <tuple>

namespace tenwide::wire {
namespace {

constexpr std::uint8_t kMoreBytes = 0x80;
constexpr std::uint8_t kDigitMask = 0x7F;
constexpr int kDigitBits = 7;

}  // namespace

void append_frame(std::string& out, const google::protobuf::MessageLite& message) {
  const std::size_t size = message.ByteSizeLong();
  append_varint(out, size);
  out.resize(out.size() + size);
  auto* const body = reinterpret_cast<std::uint8_t*>(out.data() + out.size() - size);
  std::ignore = message.SerializeWithCachedSizesToArray(body);
}

std::string frame_of(const google::protobuf::MessageLite& message) {
  std::string frame;
  append_frame(frame, message);
  return frame;
}

void append_varint(std::string& out, std::uint64_t value) {
  for (; value > kDigitMask; value >>= kDigitBits) out += static_cast<char>(value | kMoreBytes);
  out += static_cast<char>(value);
}

std::optional<std::uint64_t> take_varint(std::string_view& bytes) {
  std::uint64_t value = 0;
  for (std::size_t at = 0; at < std::min<std::size_t>(bytes.size(), 10); ++at) {
    const auto byte = static_cast<std::uint8_t>(bytes[at]);
    value |= static_cast<std::uint64_t>(byte & kDigitMask) << (kDigitBits * at);
    if ((byte & kMoreBytes) == 0) {
      bytes.remove_prefix(at + 1);
      return value;
    }
  }
  return std::nullopt;
}

std::optional<std::string_view> FrameDecoder::next(std::string_view& arrived) {
  if (!has_length_) {
    std::string().swap(partial_);
    if (!read_length(arrived)) return std::nullopt;
  }
  std::string_view message = arrived.substr(0, length_ - partial_.size());
  arrived.remove_prefix(message.size());
  if (message.size() < length_) {
    message = partial_.append(message);
    if (message.size() < length_) return std::nullopt;
  }
  length_ = 0;
  length_bits_ = 0;
  has_length_ = false;
  return message;
}

bool FrameDecoder::read_length(std::string_view& arrived) {
  constexpr int kLongestLength = 5 * kDigitBits;
  while (!arrived.empty() && !has_length_ && !too_large_) {
    const auto byte = static_cast<std::uint8_t>(arrived.front());
    arrived.remove_prefix(1);
    // In WebAssembly a size has 32 bits, and would lose the top of the fifth digit.
    const std::uint64_t length = length_ | static_cast<std::uint64_t>(byte & kDigitMask) << length_bits_;
    length_ = static_cast<std::size_t>(length);
    length_bits_ += kDigitBits;
    too_large_ = length > largest_ || length_bits_ > kLongestLength;
    has_length_ = !too_large_ && (byte & kMoreBytes) == 0;
  }
  return has_length_;
}

bool parse(google::protobuf::MessageLite& message, std::string_view bytes) {
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

}  // namespace tenwide::wire
