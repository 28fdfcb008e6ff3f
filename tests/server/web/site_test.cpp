#include <gmock/gmock.h>

#include <string>

#include "tests/support/configured_server.hpp"
#include "tests/support/raw_socket.hpp"

namespace tenwide::test {
namespace {

TEST(Site, IsCompressedForThoseWhoAskAndOnlyForThem) {
  ConfiguredServer server;
  const auto get = [&](const std::string& codings) {
    return http_get(server.port(), "/bundle.js", {}, "Accept-Encoding: " + codings + "\r\n");
  };
  HttpAnswer plain = http_get(server.port(), "/bundle.js");
  for (const char* const codings : {"gzip", "br, GZIP;q=0.5", "*", "br\r\nAccept-Encoding: gzip"}) {
    HttpAnswer packed = get(codings);
    EXPECT_EQ(packed.headers["Content-Encoding"], "gzip") << codings;
    EXPECT_EQ(packed.headers["Vary"], "Accept-Encoding");
    EXPECT_NE(packed.headers["ETag"], plain.headers["ETag"]);
    EXPECT_LT(2 * packed.body.size(), plain.body.size());
    EXPECT_EQ(run({"/bin/sh", "-c", "gzip -d"}, packed.body).output, plain.body);
  }
  for (const char* const codings : {"", "identity", "br", "gzip;q=0", "*, gzip; q=0.000", "*;q=0", ";;=,"}) {
    EXPECT_EQ(get(codings).body, plain.body) << codings;
  }
}

TEST(Site, IsNotSentAgainToABrowserThatHasIt) {
  ConfiguredServer server;
  const std::string tag = http_get(server.port(), "/").headers["ETag"];
  for (const std::string& known : {tag, "W/" + tag, "\"other\", " + tag, std::string("*")}) {
    RawSocket socket(server.port());
    socket.write("GET / HTTP/1.1\r\nHost: a\r\nIf-None-Match: " + known +
                 "\r\n\r\nGET /healthz HTTP/1.0\r\n\r\n");
    const std::string both = socket.read_to_end();
    std::string_view rest = both;
    HttpAnswer answer = take_http_answer(rest);
    EXPECT_EQ(answer.status, 304) << known;
    EXPECT_EQ(answer.headers["ETag"], tag);
    EXPECT_EQ(take_http_answer(rest).body, "ok\n");
  }
  EXPECT_EQ(http_get(server.port(), "/logo.svg", {}, "If-None-Match: " + tag + "\r\n").status, 200);
}

}  // namespace
}  // namespace tenwide::test
