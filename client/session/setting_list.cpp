#include "client/session/setting_list.hpp"

#include <fmt/format.h>

#include <charconv>
#include <utility>

#include "common/base/ascii.hpp"
#include "common/rules/ruleset.hpp"
#include "common/text/name.hpp"

namespace tenwide::client {
namespace {

using WhyWrong = std::optional<std::string>;

/// The flag or number that the members `Path` lead to.
template <auto... Path>
PlainSetting member_setting(std::string_view key, int least = 0, int most = 0) {
  return {key, [](const Settings& settings) { return SettingValue((settings.*....*Path)); },
          [](Settings& settings, const SettingValue& value) {
            auto& member = (settings.*....*Path);
            member = std::get<std::remove_reference_t<decltype(member)>>(value);
            return WhyWrong();
          },
          least, most};
}

PlainSetting after_1_0(PlainSetting setting) {
  setting.in_release_1_0 = false;
  return setting;
}

PlainSetting name_setting() {
  return {
      "name",
      [](const Settings& settings) { return text::parse_name(settings.name).value_or(text::Name{}).shown; },
      [](Settings& settings, const SettingValue& value) -> WhyWrong {
        const auto& typed = std::get<std::string>(value);
        const auto name = text::parse_name(typed);
        if (!name && !typed.empty()) return "is not a name: " + std::string(text::kNameRule);
        settings.name = name ? name->shown : "";
        return std::nullopt;
      }};
}

PlainSetting language_setting() {
  return {"language",
          [](const Settings& settings) {
            return std::string(settings.language ? locale::tag_of(*settings.language) : "system");
          },
          [](Settings& settings, const SettingValue& value) -> WhyWrong {
            const auto& tag = std::get<std::string>(value);
            settings.language = locale::language_from_tag(tag);
            if (settings.language || equal_ignoring_case(tag, "system")) return std::nullopt;
            return "must be system, en, zh-Hant or zh-Hans";
          }};
}

PlainSetting touch_scheme_setting() {
  return {"handling.touch_scheme",
          [](const Settings& settings) { return std::string(name_of(settings.touch.scheme)); },
          [](Settings& settings, const SettingValue& value) -> WhyWrong {
            const auto scheme = touch_scheme_from_name(std::get<std::string>(value));
            if (!scheme) return "must be gestures, buttons or swipes";
            settings.touch.scheme = *scheme;
            return std::nullopt;
          }};
}

PlainSetting last_mode_setting() {
  return {kLastModeKey, [](const Settings& settings) { return settings.last_mode; },
          [](Settings& settings, const SettingValue& value) {
            settings.last_mode =
                rules::parse_mode_id(std::get<std::string>(value)).value_or(rules::ModeId{}).key;
            return WhyWrong();
          }};
}

PlainSetting colour_setting(std::string_view key, rules::Piece piece) {
  const std::size_t index = rules::index_of(piece);
  return after_1_0({key,
                    [index](const Settings& settings) {
                      const auto colour = settings.piece_colours[index];
                      return colour ? fmt::format("#{:06X}", *colour) : "";
                    },
                    [index](Settings& settings, const SettingValue& value) -> WhyWrong {
                      const auto& typed = std::get<std::string>(value);
                      const char* end = typed.data() + typed.size();
                      std::uint32_t colour = 0;
                      const bool read = typed.size() == 7 && typed[0] == '#' &&
                                        std::from_chars(&typed[1], end, colour, 16).ptr == end;
                      if (!read && !typed.empty()) return "must be a colour such as \"#FF7A59\", or empty";
                      settings.piece_colours[index] = read ? std::optional(colour) : std::nullopt;
                      return std::nullopt;
                    }});
}

template <auto Member>
PlainSetting timing_setting(std::string_view key) {
  return member_setting<&Settings::timing, Member>(key, 0, Timing::kLongest);
}

template <auto Member>
PlainSetting touch_setting(std::string_view key) {
  return after_1_0(
      member_setting<&Settings::touch, Member>(key, TouchSettings::kLeast, TouchSettings::kMost));
}

}  // namespace

std::string to_text(const SettingValue& value) {
  if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const int* number = std::get_if<int>(&value)) return std::to_string(*number);
  return std::get<std::string>(value);
}

const std::vector<PlainSetting>& plain_settings() {
  static const std::vector<PlainSetting> list{
      name_setting(),
      language_setting(),
      member_setting<&Settings::controls_shown>("controls_shown"),
      after_1_0(member_setting<&Settings::game_finished>("game_finished")),
      after_1_0(member_setting<&Settings::recovery_offered>("recovery_offered")),
      after_1_0(member_setting<&Settings::require_trusted_certificate>("require_trusted_certificate")),
      last_mode_setting(),
      timing_setting<&Timing::repeat_delay>("handling.repeat_delay"),
      timing_setting<&Timing::repeat_interval>("handling.repeat_interval"),
      timing_setting<&Timing::soft_drop_interval>("handling.soft_drop_interval"),
      timing_setting<&Timing::drop_guard>("handling.drop_guard"),
      after_1_0(timing_setting<&Timing::soft_drop_carries_over>("handling.soft_drop_carries_over")),
      // These have no table of their own, since release 1.0 would refuse even an empty one.
      after_1_0(touch_scheme_setting()),
      touch_setting<&TouchSettings::drag>("handling.touch_drag"),
      touch_setting<&TouchSettings::soft_drop>("handling.touch_soft_drop"),
      touch_setting<&TouchSettings::flick>("handling.touch_flick"),
      touch_setting<&TouchSettings::left_handed>("handling.touch_left_handed"),
      member_setting<&Settings::volume>("sound.volume", 0, 100),
      after_1_0(member_setting<&Settings::music_volume>("sound.music", 0, 100)),
      member_setting<&Settings::ghost>("display.ghost"),
      member_setting<&Settings::full_screen>("display.full_screen"),
      member_setting<&Settings::reduced_motion>("display.reduced_motion"),
      member_setting<&Settings::patterns>("display.patterns"),
      colour_setting("display.colour_i", rules::Piece::I),
      colour_setting("display.colour_o", rules::Piece::O),
      colour_setting("display.colour_t", rules::Piece::T),
      colour_setting("display.colour_j", rules::Piece::J),
      colour_setting("display.colour_l", rules::Piece::L),
      colour_setting("display.colour_z", rules::Piece::Z),
      colour_setting("display.colour_s", rules::Piece::S),
  };
  return list;
}

}  // namespace tenwide::client
