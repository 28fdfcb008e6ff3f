#include "client/ui/screens/replay_loader.hpp"

#include <variant>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"

namespace tenwide::ui {

std::unique_ptr<replay::Playback> ReplayLoader::poll(Context& context) {
  if (downloading()) download(context);
  auto loaded = loading_ ? loading_->poll() : std::nullopt;
  if (!loaded) return nullptr;
  loading_.reset();
  context.redraw_in(0);
  if (auto* playback = std::get_if<std::unique_ptr<replay::Playback>>(&*loaded)) return std::move(*playback);
  const auto* fault = std::get_if<replay::Fault>(&*loaded);
  problem_ = fault != nullptr ? explain(*fault) : std::get<ServiceError>(*loaded).text;
  return nullptr;
}

void ReplayLoader::download(Context& context) {
  constexpr int kMostTries = 3;
  constexpr Millis kBetweenTries = 800;
  const auto& download = context.model().download;
  if (download && download->game_id == game_id_) {
    if (!download->done) return;
    bytes_ = download->bytes;
    loading_ = context.services.replays.load_bytes(bytes_);
  } else if (tries_ == kMostTries) {
    problem_ = explain(refusal_);
    context.redraw_in(0);
  } else if (tries_ == 0 || context.now >= asked_at_ + kBetweenTries) {
    ++tries_;
    asked_at_ = context.now;
    context.session().download_replay(game_id_);
  }
}

void ReplayLoader::refused(const pb::Refusal& refusal) {
  if (refusal.request() == pb::ClientMessage::kReplay) refusal_ = refusal;
}

void ReplayLoader::save(Context& context) const {
  report_saving(context,
                bytes_.empty() ? ServiceError{problem_} : context.services.replays.save(game_id_, bytes_));
}

void report_saving(Context& context, const OrError<std::string>& saved) {
  if (const auto* error = std::get_if<ServiceError>(&saved)) {
    context.notify(tr("That did not work"), error->text);
  } else {
    context.toast(tr("Saved as {}", std::get<std::string>(saved)));
  }
}

}  // namespace tenwide::ui
