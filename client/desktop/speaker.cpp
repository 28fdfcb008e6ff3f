#include "client/desktop/speaker.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <SFML/Audio.hpp>
#include <SFML/System/Err.hpp>
#include <sstream>

namespace tenwide::ui {
namespace {

/// Without a device, SFML and the sound libraries under it print dozens of lines.
class Hush {
 public:
  Hush() : errors_(dup(STDERR_FILENO)), stream_(sf::err().rdbuf(complaints_.rdbuf())) {
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
  Hush(const Hush&) = delete;
  Hush& operator=(const Hush&) = delete;
  ~Hush() {
    sf::err().rdbuf(stream_);
    dup2(errors_, STDERR_FILENO);
    close(errors_);
  }

  [[nodiscard]] bool complained() const { return !complaints_.str().empty(); }

 private:
  std::ostringstream complaints_;
  int errors_;
  std::streambuf* stream_;
};

}  // namespace

struct Speaker::Voice {
  sf::SoundBuffer buffer;
  sf::Sound sound{buffer};
};

Speaker::Speaker() {
  const Hush hush;
  device_ = std::make_unique<Voice>();
  if (hush.complained()) device_.reset();
}

Speaker::~Speaker() = default;

void Speaker::play(int id, std::span<const std::int16_t> samples, unsigned rate, int volume) {
  if (!audible() || volume <= 0) return;
  std::unique_ptr<Voice>& voice = voices_[id];
  if (!voice) {
    voice = std::make_unique<Voice>();
#if SFML_VERSION_MAJOR >= 3
    const bool loaded =
        voice->buffer.loadFromSamples(samples.data(), samples.size(), 1, rate, {sf::SoundChannel::Mono});
#else
    const bool loaded = voice->buffer.loadFromSamples(samples.data(), samples.size(), 1, rate);
#endif
    if (loaded) voice->sound.setBuffer(voice->buffer);
  }
  // Loudness is heard on a curve.
  voice->sound.setVolume(static_cast<float>(volume * volume) / 100);
  voice->sound.play();
}

}  // namespace tenwide::ui
