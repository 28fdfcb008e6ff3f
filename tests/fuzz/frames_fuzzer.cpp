// Any bytes, cut anywhere, decode to the same frames.
#include <string>
#include <vector>

#include "common/wire/frame.hpp"
#include "proto/protocol.pb.h"
#include "tests/fuzz/fuzzing.hpp"

namespace tenwide::fuzz {
namespace {

std::pair<std::vector<std::string>, bool> decoded_in_pieces(std::string_view stream, std::size_t piece) {
  wire::FrameDecoder decoder(wire::kMaxClientFrame);
  std::vector<std::string> frames;
  for (std::size_t at = 0; at < stream.size(); at += piece) {
    const std::string copy(stream.substr(at, piece));  // Freed each time, so a stale view is caught.
    std::string_view arrived = copy;
    while (const auto frame = decoder.next(arrived)) frames.emplace_back(*frame);
    require(arrived.empty() || decoder.too_large(), "all that arrives is taken");
  }
  return {frames, decoder.too_large()};
}

void fuzz_frames(std::string_view stream) {
  if (stream.empty()) return;
  const auto whole = decoded_in_pieces(stream, stream.size());
  const std::size_t piece = 1 + static_cast<unsigned char>(stream.back());
  require(decoded_in_pieces(stream, piece) == whole, "where the stream is cut makes no difference");
  for (const std::string& frame : whole.first) {
    require(frame.size() <= wire::kMaxClientFrame, "no frame is over the limit");
    pb::ClientMessage message;
    wire::parse(message, frame);
  }
}

}  // namespace
}  // namespace tenwide::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  tenwide::fuzz::fuzz_frames(tenwide::fuzz::bytes_of(data, size));
  return 0;
}
