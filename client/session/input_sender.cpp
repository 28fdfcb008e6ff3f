#include "client/session/input_sender.hpp"

#include <algorithm>
#include <utility>

#include "common/wire/values.hpp"

namespace tenwide::client {
namespace {

/// Half of a server's default burst, which leaves the rest for inputs that a stall has bunched together.
constexpr Millis kInputBurst = 1000;
/// An input takes at most 23 bytes, so this many fit in a frame.
constexpr int kInputsInAFrame = 128;

void write_input(const PlayerInput& input, bool predicted, pb::Input& out) {
  out.set_seq(input.seq);
  if (input.action) out.set_action(wire::to_wire(*input.action));
  out.set_keying(static_cast<pb::Keying>(input.keying));
  if (!predicted) return;
  out.set_stamp_ms(static_cast<std::uint32_t>(input.stamp));
  if (input.action) out.set_aim(input.aim);
}

}  // namespace

void InputSender::send(Predictor& predictor, std::uint32_t table, bool all, bool only_news) {
  paid_until_ = std::max(paid_until_, connection_.now());
  const auto may_send = [&] {
    return predictor.has_unsent() && (all || paid_until_ < connection_.now() + kInputBurst * kInterval);
  };
  while (may_send()) {
    pb::ClientMessage message;
    pb::Inputs& inputs = *message.mutable_inputs();
    inputs.set_table(table);
    inputs.set_only_news(only_news);
    for (; may_send() && inputs.inputs_size() < kInputsInAFrame; paid_until_ += kInterval) {
      write_input(predictor.take_unsent(), predictor.predicts(), *inputs.add_inputs());
    }
    connection_.send(std::move(message));
  }
}

}  // namespace tenwide::client
