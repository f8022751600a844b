// Settings as people type them, on the command line and in replays, and whether a cart takes them.
#pragma once

#include <string>
#include <string_view>

#include "core/setting.hpp"
#include "studio/loaded_cart.hpp"

namespace mote {

inline constexpr std::string_view settings_form = "NAME=NUMBER, or several joined by commas; NAME alone is NAME=1";

// Adds those of `text`, such as `x=61,y=40,dash`. False when it does not have that form.
bool parse_settings(std::string_view text, SettingValues& values);

std::string format_settings(const SettingValues& values);

// Throws a Refusal that lists the cart's settings, unless it offers each of these and the value is in range.
void check_settings(const LoadedCart& loaded, const SettingValues& values);

}  // namespace mote
