#include "client/ui/screens/replay_download.hpp"

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"

namespace tenwide::ui {

std::optional<OrError<std::string>> ReplayDownload::poll(Context& context) {
  constexpr int kMostTries = 3;
  constexpr Millis kBetweenTries = 800;
  const auto& download = context.model().download;
  if (download && download->game_id == game_id_) {
    if (download->done) return download->bytes;
  } else if (tries_ == kMostTries) {
    const bool missing = refusal_.code() == pb::Refusal::NO_SUCH_REPLAY;
    return ServiceError{missing ? tr("This game is not being played, and the server has no replay of it.")
                                : explain(refusal_.code(), refusal_.text())};
  } else if (tries_ == 0 || context.now >= asked_at_ + kBetweenTries) {
    ++tries_;
    asked_at_ = context.now;
    context.session().download_replay(game_id_);
  }
  return std::nullopt;
}

bool ReplayDownload::refused(const pb::Refusal& refusal) {
  if (refusal.request() != pb::ClientMessage::kReplay) return false;
  refusal_ = refusal;
  return true;
}

}  // namespace tenwide::ui
