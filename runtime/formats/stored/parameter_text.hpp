// A cart's parameters as people type them, after `--set` and in replays.
#pragma once

#include <string>
#include <string_view>

#include "core/parameter.hpp"

namespace mote {

inline constexpr std::string_view parameters_form = "NAME=NUMBER, or several joined by commas; NAME alone is NAME=1";

// Adds those of `text`, such as `x=61,y=40,dash`. False when it does not have that form.
bool parse_parameters(std::string_view text, ParameterValues& values);

std::string format_parameters(const ParameterValues& values);

}  // namespace mote
