#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tenwide::files {

/// Its message names the file and the cause.
class FileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws FileError, without reading on, for a file of more than `most` bytes. `-` is standard input.
std::string read_bytes(const std::filesystem::path& path, std::size_t most);

/// As read_bytes, for a file that people edit: UTF-16 becomes UTF-8, a byte-order mark is dropped, and
/// every line ends in a line feed.
std::string read_text(const std::filesystem::path& path, std::size_t most);

enum class Readers { Anyone, OwnerOnly };

/// Makes the folder if need be. After a crash the file is whole, either as it was or as given.
void replace_atomically(const std::filesystem::path& path, std::string_view contents,
                        Readers readers = Readers::Anyone);

/// Here and below, a variable that is not an absolute path counts as unset.
std::filesystem::path home_folder();
/// Tenwide's own folders under XDG_CONFIG_HOME and XDG_DATA_HOME. They may not exist yet.
std::filesystem::path config_folder();
std::filesystem::path data_folder();

}  // namespace tenwide::files
