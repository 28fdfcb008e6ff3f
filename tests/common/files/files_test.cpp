#include "common/files/files.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <fstream>
#include <optional>

#include "common/files/atomic_file.hpp"
#include "common/files/file_lock.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::files {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Files, TextReadsTheSameHoweverItWasSaved) {
  using namespace std::string_literals;
  const test::TempFolder folder;
  const std::string clean = "a\n\U0001F600\n";
  EXPECT_EQ(read_text(folder.write("crlf", "\xEF\xBB\xBF\x61\r\n\U0001F600\r"), 100), clean);
  EXPECT_EQ(read_text(folder.write("le", "\xFF\xFE\x61\0\r\0\n\0\x3D\xD8\0\xDE\n\0"s), 100), clean);
  EXPECT_EQ(read_text(folder.write("be", "\xFE\xFF\0\x61\0\n\xD8\x3D\xDE\0\0\n"s), 100), clean);
}

TEST(Files, AnErrorNamesTheFileAndTheCause) {
  const test::TempFolder folder;
  EXPECT_THAT([&] { read_bytes(folder / "absent", 10); },
              ThrowsMessage<FileError>(HasSubstr("absent: No such")));
  EXPECT_THAT([&] { read_bytes(folder.path(), 10); }, ThrowsMessage<FileError>(HasSubstr("Is a directory")));
  EXPECT_THAT([] { read_bytes("/dev/zero", 10); }, ThrowsMessage<FileError>(HasSubstr("limit of 10 bytes")));
  EXPECT_THAT([&] { replace_atomically(folder.write("file", "") / "under", "x"); },
              ThrowsMessage<FileError>(HasSubstr("cannot write")));
}

TEST(Files, ReplacingMakesFoldersKeepsLinksAndLeavesNoTemporaryFile) {
  namespace fs = std::filesystem;
  const test::TempFolder folder;
  replace_atomically(folder / "new/real", "one");
  fs::create_symlink(folder / "new/real", folder / "link");
  replace_atomically(folder / "link", "two", Readers::OwnerOnly);
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(test::contents_of(folder / "new/real"), "two");
  EXPECT_EQ(fs::status(folder / "new/real").permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder / "new"), {}), 1);
}

TEST(AtomicFile, TheTargetChangesOnlyOnCommit) {
  const test::TempFolder folder;
  const auto target = folder.write("target", "old");
  for (const bool commit : {false, true}) {
    {
      AtomicFile file(target, folder.write("temporary", "left by a crash"), 0, 0600);
      std::ofstream(file.path(), std::ios::app) << "new";
      EXPECT_EQ(test::contents_of(target), "old");
      if (commit) file.commit();
    }
    EXPECT_EQ(test::contents_of(target), commit ? "new" : "old");
    EXPECT_FALSE(std::filesystem::exists(folder / "temporary"));
  }
}

TEST(FileLock, KeepsOthersOutWhileItLasts) {
  const test::TempFolder folder;
  const auto try_lock = [&] {
    std::error_code error;
    const FileLock lock(folder / "new/settings.lock", O_RDONLY, error);
    return error;
  };
  EXPECT_EQ(try_lock(), std::errc::no_such_file_or_directory);
  std::optional<FileLock> held(folder / "new/settings");
  EXPECT_EQ(try_lock(), std::errc::operation_would_block);
  EXPECT_EQ(try_lock(), std::errc::operation_would_block);
  held.reset();
  EXPECT_FALSE(try_lock());
}

/// Exits with 0 if the folders are as expected. It runs in a child, which may change its environment.
[[noreturn]] void check_folders(const char* value, const std::string& config, const std::string& data) {
  ::setenv("HOME", "/home/ada", 1);
  for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) ::setenv(variable, value, 1);
  std::_Exit(config_folder() == config && data_folder() == data ? 0 : 1);
}

TEST(FilesDeathTest, OnlyAnAbsolutePathMovesTheFolders) {
  EXPECT_EXIT(check_folders("/x", "/x/tenwide", "/x/tenwide"), testing::ExitedWithCode(0), "");
  for (const char* value : {"", "x", "./x", "~/x"}) {
    EXPECT_EXIT(check_folders(value, "/home/ada/.config/tenwide", "/home/ada/.local/share/tenwide"),
                testing::ExitedWithCode(0), "")
        << value;
  }
}

}  // namespace
}  // namespace tenwide::files
