#pragma once

namespace tenwide::wire {

/// A client that means to give a name offers both subprotocols. The server's choice tells it whether it may,
/// before it has sent its secret.
inline constexpr const char* kNamedSubprotocol = "tenwide.named";
inline constexpr const char* kRefusedSubprotocol = "tenwide.refused";

}  // namespace tenwide::wire
