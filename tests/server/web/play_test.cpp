#include <gmock/gmock.h>

#include <deque>

#include "server/web/site.hpp"
#include "tests/server/web/browser.hpp"
#include "tests/support/configured_server.hpp"

/// Serving the browser game, in a build with it or without.
namespace tenwide::test {
namespace {

using testing::HasSubstr;

/// All that a browser may fetch for the page at / and for the game.
std::vector<std::string> paths_of_a_visit() {
  std::vector<std::string> paths{"/", "/bundle.css", "/bundle.js", "/logo.svg", "/icon.svg", "/play"};
  for (const auto& [name, bytes] : web::site_files()) {
    if (name.starts_with("play.") && !name.ends_with(".gz") && !name.ends_with(".br"))
      paths.push_back("/" + std::string(name));
  }
  return paths;
}

TEST(Play, IsTheGameOrElseSaysThatThisBuildHasNone) {
  web::SiteFiles files = web::site_files();
  files["play.html"] = "the game";
  files["play.html.gz"] = files["play.wasm"] = files.at("index.html.gz");
  EXPECT_EQ(web::site_file(files, "/play", {}).body, "the game");
  files.erase("play.wasm");
  const web::Response missing = web::site_file(files, "/play", {});
  EXPECT_THAT(missing.body, HasSubstr("without the browser game"));
  EXPECT_THAT(std::string(missing.policy), HasSubstr("frame-ancestors 'self'"));
}

TEST(Play, EachKindOfFileHasItsType) {
  const web::SiteFiles files{{"a.wasm", "a"},        {"a.wasm.gz", "its trailer"},
                             {"a.png", "a"},         {"a.png.gz", "its trailer"},
                             {"a.webmanifest", "a"}, {"a.webmanifest.gz", "its trailer"}};
  EXPECT_EQ(web::site_file(files, "/a.wasm", {}).type, "application/wasm");
  EXPECT_EQ(web::site_file(files, "/a.webmanifest", {}).type, "application/manifest+json");
  EXPECT_EQ(web::site_file(files, "/a.png", {}).type, "image/png");
  EXPECT_EQ(web::site_file(files, "/a.png", {.accept_encoding = "gzip"}).body, "a")
      << "since gzip made it larger";
}

TEST(Play, FilesComeInTheSmallestCodingThatTheBrowserTakes) {
  const web::SiteFiles files{
      {"a.wasm", "the whole of the module"}, {"a.wasm.gz", "its trailer"}, {"a.wasm.br", "least"}};
  const auto body = [&](const char* codings) { return web::site_file(files, "/a.wasm", {codings}).body; };
  EXPECT_EQ(body("gzip, deflate, br"), "least");
  EXPECT_EQ(body("gzip, br;q=0"), "its trailer");
  EXPECT_EQ(web::site_file(files, "/a.wasm.br", {}).status, 404U);
}

TEST(Play, MayRunWasmAndBeFramedByThePageAlone) {
  ConfiguredServer server;
  for (const char* const headers : {"", "If-None-Match: *\r\n"}) {
    EXPECT_THAT(http_get(server.port(), "/play?from=chat", {}, headers).headers["Content-Security-Policy"],
                testing::AllOf(HasSubstr("script-src 'self' 'wasm-unsafe-eval';"),
                               testing::EndsWith("frame-ancestors 'self'")));
  }
  EXPECT_THAT(http_get(server.port(), "/").headers["Content-Security-Policy"],
              testing::AllOf(HasSubstr("frame-src 'self';"), testing::EndsWith("frame-ancestors 'none'")));
  HttpAnswer with_slash = http_get(server.port(), "/play/");
  EXPECT_EQ(with_slash.status, 301);
  EXPECT_EQ(with_slash.headers["Location"], "../play");
}

TEST(Play, ASecondVisitChecksEveryFileInUnderTenKilobytes) {
  ConfiguredServer server;
  RawSocket socket(server.port());
  for (const std::string& path : paths_of_a_visit()) {
    HttpAnswer first = http_get(server.port(), path, {}, "Accept-Encoding: gzip\r\n");
    const bool harmless_when_old =
        path.ends_with(".svg") || path.ends_with(".png") || path.ends_with(".webmanifest");
    EXPECT_EQ(first.headers["Cache-Control"], harmless_when_old ? "max-age=86400" : "no-cache") << path;
    socket.write("GET " + path + " HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip\r\nIf-None-Match: " +
                 first.headers["ETag"] + "\r\n\r\n");
  }
  socket.close_output();
  const std::string all = socket.read_to_end();
  EXPECT_LT(all.size(), 10'000U);
  std::string_view rest = all;
  for (const std::string& path : paths_of_a_visit()) EXPECT_EQ(take_http_answer(rest).status, 304) << path;
}

TEST(Play, SlowPhonesGetTheLargestFileWholeAndHoldLittleOfIt) {
  ConfiguredServer server(
      "[limits]\nhandshake_seconds = 2\nqueued_output_kib = 512\nall_queued_output_mib = 1");
  const auto& [name, bytes] =
      *std::ranges::max_element(web::site_files(), {}, [](const auto& file) { return file.second.size(); });
  std::deque<RawSocket> phones;
  for (int count = 0; count < 30; ++count) {
    phones.emplace_back(server.port(), SocketOptions{.tls = count % 2 == 0, .receive_buffer = 4096})
        .write("GET /" + std::string(name) + " HTTP/1.0\r\n\r\n");
  }
  EXPECT_NE(RawSocket(server.port()).read_to_end(), "") << "the time for a request has run out meanwhile";
  EXPECT_LT(metric(server.port(), "tenwide_queued_output_bytes"), 30 * (17 << 10));
  for (RawSocket& phone : phones) EXPECT_TRUE(phone.read_to_end().ends_with(bytes));
}

TEST(Play, AClassBehindOneAddressOpensItAtOnceAndClaimsNames) {
  constexpr std::size_t kConnectionsOfABrowser = 6;
  ConfiguredServer server("limits.exempt_loopback = false");
  const std::vector<std::string> paths = paths_of_a_visit();
  std::deque<RawSocket> kept_open;
  std::deque<Browser> websockets;
  for (int pupil = 0; pupil < 30; ++pupil) {
    for (std::size_t at = 0; at < 2 * paths.size(); ++at) {
      RawSocket& socket =
          at < kConnectionsOfABrowser ? kept_open.emplace_back(server.port()) : kept_open.back();
      socket.write("HEAD " + paths[at % paths.size()] + " HTTP/1.1\r\nHost: school\r\n\r\n");
      ASSERT_THAT(socket.read_some(), testing::StartsWith("HTTP/1.1 200")) << pupil;
    }
    websockets.emplace_back(server.port()).hello();
    const std::string name = "Pupil " + std::to_string(pupil);
    EXPECT_EQ(websockets.emplace_back(server.port()).hello(name).name(), name);
  }
}

}  // namespace
}  // namespace tenwide::test
