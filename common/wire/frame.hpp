#pragma once

#include <google/protobuf/message_lite.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tenwide::wire {

inline constexpr std::uint32_t kProtocolVersion = 1;

/// The most milliseconds by which a client may ask the server to trail it.
inline constexpr std::uint32_t kLongestTrail = 1000;

/// The most games or rooms in one answer.
inline constexpr std::uint32_t kPageSize = 200;

/// Of a leaderboard, unless more are asked for.
inline constexpr std::uint32_t kTopRows = 8;

/// Of a profile.
inline constexpr std::uint32_t kDefaultHistoryRows = 20;
inline constexpr std::uint32_t kMostChartPoints = 100;

/// A client opens with this. Its first byte starts neither a TLS record nor an HTTP method.
inline constexpr std::string_view kMagic = "\x89TENWIDE";

inline constexpr std::size_t kMaxClientFrame = std::size_t{4} << 10;
inline constexpr std::size_t kMaxServerFrame = std::size_t{1} << 20;

/// A frame is a varint length and then that many bytes of message.
void append_frame(std::string& out, const google::protobuf::MessageLite& message);
std::string frame_of(const google::protobuf::MessageLite& message);

void append_varint(std::string& out, std::uint64_t value);
/// Takes a varint off the front. Gives nothing, and takes nothing, if it is cut off or over ten bytes.
std::optional<std::uint64_t> take_varint(std::string_view& bytes);

/// Cuts a stream of bytes into frames. It holds memory only while a frame is incomplete.
class FrameDecoder {
 public:
  explicit FrameDecoder(std::size_t largest) : largest_(largest) {}

  /// Takes the next frame's message off the front of `arrived`, and keeps an incomplete one for later.
  /// Call it until it gives nothing. What it gives is valid until the next call, and while `arrived` is.
  std::optional<std::string_view> next(std::string_view& arrived);

  /// A frame announced more than the largest size. Nothing more will be decoded.
  [[nodiscard]] bool too_large() const { return too_large_; }

 private:
  bool read_length(std::string_view& arrived);

  std::size_t largest_;
  std::size_t length_ = 0;
  int length_bits_ = 0;
  bool has_length_ = false;
  bool too_large_ = false;
  std::string partial_;
};

/// Returns false if `bytes` is not such a message.
bool parse(google::protobuf::MessageLite& message, std::string_view bytes);

}  // namespace tenwide::wire
