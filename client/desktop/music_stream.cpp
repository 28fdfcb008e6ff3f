#include "client/desktop/music_stream.hpp"

#include "client/ui/paint/sounds.hpp"

namespace tenwide::ui {

MusicStream::MusicStream() {
#if SFML_VERSION_MAJOR >= 3
  initialize(1, kSampleRate, {sf::SoundChannel::Mono});
#else
  initialize(1, kSampleRate);
#endif
}

void MusicStream::follow(const Mood& mood, int volume) {
  {
    const std::scoped_lock lock(mutex_);
    mood_ = mood;
    volume_ = volume;
  }
  if (volume > 0 && getStatus() == Status::Stopped) play();
}

bool MusicStream::onGetData(Chunk& chunk) {
  {
    const std::scoped_lock lock(mutex_);
    music_.follow(mood_, volume_);
  }
  music_.render(samples_);
  chunk = {samples_.data(), samples_.size()};
  // Once it has faded out the stream ends, and costs nothing.
  return !music_.silent();
}

}  // namespace tenwide::ui
