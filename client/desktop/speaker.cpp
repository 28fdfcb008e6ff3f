#include "client/desktop/speaker.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <SFML/Audio.hpp>
#include <SFML/System/Err.hpp>
#include <sstream>

#include "client/desktop/music_stream.hpp"
#include "common/base/file_descriptor.hpp"

namespace tenwide::ui {
namespace {

/// Discards standard error while it lives. Without a device, SFML and the sound libraries under it print
/// dozens of lines.
class StderrSilencer {
 public:
  StderrSilencer() : errors_(dup(STDERR_FILENO)), stream_(sf::err().rdbuf(complaints_.rdbuf())) {
    const FileDescriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
    dup2(nowhere.get(), STDERR_FILENO);
  }
  StderrSilencer(const StderrSilencer&) = delete;
  StderrSilencer& operator=(const StderrSilencer&) = delete;
  ~StderrSilencer() {
    sf::err().rdbuf(stream_);
    dup2(errors_.get(), STDERR_FILENO);
  }

  [[nodiscard]] bool complained() const { return !complaints_.str().empty(); }

 private:
  std::ostringstream complaints_;
  FileDescriptor errors_;
  std::streambuf* stream_;
};

}  // namespace

struct Speaker::Channel {
  sf::SoundBuffer buffer;
  sf::Sound sound{buffer};
};

Speaker::Speaker() {
  const StderrSilencer silencer;
  device_ = std::make_unique<Channel>();
  if (silencer.complained()) device_.reset();
}

Speaker::~Speaker() = default;

void Speaker::play_music(const Mood& mood, int volume) {
  if (!music_ && audible() && volume > 0) music_ = std::make_unique<MusicStream>();
  if (music_) music_->follow(mood, volume);
}

void Speaker::play(int id, std::span<const std::int16_t> samples, unsigned rate, int volume) {
  if (!audible() || volume <= 0) return;
  std::unique_ptr<Channel>& channel = channels_[id];
  if (!channel) {
    channel = std::make_unique<Channel>();
#if SFML_VERSION_MAJOR >= 3
    const bool loaded =
        channel->buffer.loadFromSamples(samples.data(), samples.size(), 1, rate, {sf::SoundChannel::Mono});
#else
    const bool loaded = channel->buffer.loadFromSamples(samples.data(), samples.size(), 1, rate);
#endif
    if (loaded) channel->sound.setBuffer(channel->buffer);
  }
  // Loudness is heard on a curve.
  channel->sound.setVolume(static_cast<float>(volume * volume) / 100);
  channel->sound.play();
}

}  // namespace tenwide::ui
