#pragma once

#include <string>
#include <string_view>

namespace tenwide::test {

/// What the portable code makes of `input`, as text. It is compiled natively and for WebAssembly, so that the
/// two can be compared.
///
/// | Question | Input                      | Answer                                                  |
/// | cases    | a file of tests/data/cases | the board of each script                                |
/// | replay   | a replay file              | each seat's last board, or the error                    |
/// | frames   | a stream of frames         | each frame, and whether one was too large               |
/// | master   | a script                   | the boards as the master plays on, with a fixed budget  |
/// | name     | a name as typed            | how it is shown and its key, or that it is not a name   |
std::string answer(std::string_view question, std::string_view input);

}  // namespace tenwide::test
