#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#define TENWIDE_IMPORT(name) __attribute__((import_module("host"), import_name(#name))) name

/// What the page's JavaScript does for the game. site/host.js says which module has each function.
/// None of them calls back into the game, except to leave a string for `take_string`.
namespace tenwide::browser::host {

/// Bytes that JavaScript reads during one call.
struct Bytes {
  Bytes(std::string_view bytes) : data(bytes.data()), size(bytes.size()) {}
  Bytes(const std::string& bytes) : Bytes(std::string_view(bytes)) {}

  const char* data;
  std::size_t size;
};

/// The oldest of the strings that JavaScript has left, as arguments of an export or results of an import.
std::string take_string();
/// Room for one more of those strings.
char* add_string(std::size_t size);

/// The pixels that some text covers, from the left end of its baseline.
struct Ink {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
};

enum class SocketEvent { None, Opened, Bytes, Closed };
enum class Pick { Waiting, Bytes, Cancelled, Unreadable };

/// A ui::Element, as site/mirror.js reads it.
struct MirroredElement {
  std::array<Bytes, 7> texts;
  std::array<int, 14> numbers;
};

double TENWIDE_IMPORT(clock)();
void TENWIDE_IMPORT(random_bytes)(void* into, std::size_t size);
/// Leaves a string, such as 2026-01-31.
void TENWIDE_IMPORT(local_date)(double unix_ms);
/// Returns the side of a ui::QrCode, and leaves its modules as a string.
int TENWIDE_IMPORT(qr_code)(const Bytes& link);
bool TENWIDE_IMPORT(touch_screen)();
void TENWIDE_IMPORT(set_full_screen)(bool full_screen);
void TENWIDE_IMPORT(set_clipboard)(const Bytes& text);
/// Also chooses the fonts, and has the language's catalogue downloaded if the game does not have it yet.
void TENWIDE_IMPORT(set_language)(const Bytes& tag);
void TENWIDE_IMPORT(play_sound)(int id, const std::int16_t* samples, std::size_t count, unsigned rate,
                                float gain);
/// Whether music can be heard, and too little of it is waiting to be played.
bool TENWIDE_IMPORT(music_wanted)();
/// To be played straight after the samples before them.
void TENWIDE_IMPORT(queue_music)(const std::int16_t* samples, std::size_t count, unsigned rate);

float TENWIDE_IMPORT(text_width)(const Bytes& text, int size);
void TENWIDE_IMPORT(text_ink)(const Bytes& text, int size, bool right_to_left, Ink& ink);
/// Fills a rectangle of the atlas with white text, whose baseline starts at the pen, relative to that
/// rectangle. Returns whether the text has colours of its own.
bool TENWIDE_IMPORT(draw_text)(const Bytes& text, int size, bool right_to_left, const Ink& rectangle,
                               float pen_x, float pen_y);
void TENWIDE_IMPORT(draw_triangles)(const void* vertices, std::size_t count, float width, float height,
                                    int red, int green, int blue);

/// Returns the number by which the other three know the socket.
int TENWIDE_IMPORT(socket_open)(bool named);
/// With SocketEvent::Bytes, it leaves them as a string.
SocketEvent TENWIDE_IMPORT(socket_poll)(int socket);
void TENWIDE_IMPORT(socket_send)(int socket, const Bytes& bytes);
void TENWIDE_IMPORT(socket_close)(int socket);

/// If there is a value, it leaves it as a string.
bool TENWIDE_IMPORT(storage_read)(const Bytes& key);
/// Returns false if the value will last only as long as the page.
bool TENWIDE_IMPORT(storage_write)(const Bytes& key, const Bytes& value);

void TENWIDE_IMPORT(download)(const Bytes& file_name, const Bytes& bytes);
void TENWIDE_IMPORT(pick_file)(const Bytes& extension, std::size_t most_bytes);
/// What has come of the last `pick_file`. With Pick::Bytes, it leaves them as a string.
Pick TENWIDE_IMPORT(poll_pick)();

/// Leaves a string.
void TENWIDE_IMPORT(home_url)();
void TENWIDE_IMPORT(go_home)();
/// What follows the # in the address bar, and whether the browser's Back is for the game.
void TENWIDE_IMPORT(set_place)(const Bytes& link, bool can_go_back);

/// The element is new, or has changed.
void TENWIDE_IMPORT(mirror_element)(const MirroredElement& element);
/// The ids of all the elements that there are, each ended by a line feed.
void TENWIDE_IMPORT(mirror_order)(const Bytes& ids);

}  // namespace tenwide::browser::host
