#include "common/wire/frame.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "common/text/format.hpp"
#include "common/wire/refusal.hpp"

namespace tenwide::wire {
namespace {

TEST(Frame, DecodesTheSameHoweverTheStreamIsCut) {
  const std::vector<std::string> messages{"one", "", std::string(300, 'x'), "last"};
  std::string stream;
  for (const std::string& message : messages) {
    append_varint(stream, message.size());
    stream += message;
  }
  for (std::size_t piece = 1; piece <= stream.size(); ++piece) {
    FrameDecoder decoder(300);
    std::vector<std::string> decoded;
    for (std::size_t at = 0; at < stream.size(); at += piece) {
      std::string_view arrived = std::string_view(stream).substr(at, piece);
      while (const auto frame = decoder.next(arrived)) decoded.emplace_back(*frame);
    }
    ASSERT_EQ(decoded, messages) << piece;
    // Nothing of a frame is left over, or it would spoil the next.
    std::string_view one_more = "\x04more";
    EXPECT_EQ(decoder.next(one_more), "more") << piece;
  }
}

TEST(Frame, RefusesAnOversizedFrameFromItsLengthAlone) {
  for (std::string_view arrived : {"\xAD\x02", "\x80\x80\x80\x80\x80\x80"}) {
    FrameDecoder decoder(300);
    EXPECT_FALSE(decoder.next(arrived));
    EXPECT_TRUE(decoder.too_large());
  }
}

TEST(Frame, TheHelloAndTheRefusalKeepTheirBytes) {
  pb::ClientMessage hello;
  hello.mutable_hello()->set_protocol_version(1);
  hello.mutable_hello()->set_name("A");
  EXPECT_EQ(text::to_hex(std::string(kMagic) + frame_of(hello)), "8954454e57494445070a050801120141");
  EXPECT_EQ(text::to_hex(frame_of(fatal_refusal(pb::Refusal::UNSUPPORTED_VERSION, "v"))),
            "090a0708041201761801");
}

}  // namespace
}  // namespace tenwide::wire
