#include "lang/habits.hpp"

#include <array>

namespace mote::lang {

std::string habit_hint(std::string_view word) {
  struct Habit {
    std::string_view words;  // each between spaces
    std::string_view hint;
  };
  static constexpr auto habits = std::to_array<Habit>({
      {" end then do begin ", "a block goes between `{` and `}`"},
      {" local let auto ", "declare a variable with `var`"},
      {" function func def void ", "declare a function with `fn`, as in `fn name(x: int) -> int { ... }`"},
      {" elseif elif elsif ", "write `else if`"},
      {" ~= !== ", "write `!=`"},
      {" === ", "write `==`"},
      {" and ", "write `&&`"},
      {" or ", "write `||`"},
      {" not ", "write `!`"},
      {" -- ", "a comment starts with `//`"},
      {" # ", "a comment starts with `//`, and a length is `items.len`"},
      {" .. ", "join strings by interpolation, as in \"{a}{b}\""},
      {" nil null NULL undefined None ", "there is no empty value: every variable starts at zero"},
      {" switch case ", "write `match value { 1 => ..., else => ... }`"},
      {" float double number ", "the type for fractions is `fix`"},
      {" class ", "declare a `struct`, and functions that take it by `ref`"},
      {" require include ", "write `import \"file.mote\"`"},
      {" \u201c \u201d \u2018 \u2019 ` ", "strings take straight double quotes"},
  });
  const std::string spaced = " " + std::string(word) + " ";
  for (const Habit& habit : habits) {
    if (habit.words.find(spaced) != std::string_view::npos) {
      return std::string(habit.hint);
    }
  }
  return {};
}

}  // namespace mote::lang
