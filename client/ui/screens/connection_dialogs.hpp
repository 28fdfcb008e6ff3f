#pragma once

#include <optional>
#include <vector>

#include "client/ui/paint/widgets.hpp"
#include "client/ui/screens/draw_context.hpp"

namespace tenwide::ui {

/// The operator or a moderator has shut the player out, which is told even on the title screen.
bool by_operator(pb::Refusal::Code code);

/// Says why the connection has failed and offers what to do, and shows the certificate of a server met for
/// the first time.
class ConnectionDialogs {
 public:
  /// The connection has failed, and the top screen needs it or the failure is `by_operator`.
  [[nodiscard]] static bool covering(const DrawContext& context);
  /// Notes the refusal of a request, for the next `update`.
  void refused(const pb::Refusal& refusal);
  void update(Context& context);
  void draw(DrawContext& context, Gui& gui);
  /// Cuts its place from the top of `area`. It takes no input, so that it never holds up a game.
  void draw_first_certificate(DrawContext& context, Gui& gui, Rect& area) const;

 private:
  struct FirstCertificate {
    wire::Address address;
    client::Certificate certificate;
    Millis met_at = 0;
    bool shown_on_title = false;
  };

  void find_other_servers(Context& context);
  void draw_failure(DrawContext& context, Gui& gui, const client::Failure& failure);
  void draw_other_servers(DrawContext& context, Gui& gui);

  std::optional<FirstCertificate> first_;
  /// While the player's name is refused as taken: the other servers on which it is theirs.
  std::optional<std::vector<OtherServer>> other_servers_;
  bool choosing_server_ = false;
  bool playing_elsewhere_ = false;
  ScrollList list_;
};

}  // namespace tenwide::ui
