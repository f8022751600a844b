#include "lang/syntax/foreign_syntax.hpp"

#include <array>
#include <span>

namespace mote::lang {
namespace {

struct ForeignWord {
  std::string_view words;  // each between spaces
  std::string_view hint;
};

constexpr auto foreign_grammar = std::to_array<ForeignWord>({
    {" end then begin ", "a block goes between `{` and `}`"},
    {" do repeat until loop ", "the loops are `while x < 3 { ... }` and `for i in 0..3 { ... }`"},
    {" local let auto static ", "declare a variable with `var`"},
    {" function func def void ", "declare a function with `fn`, as in `fn name(x: int) -> int { ... }`"},
    {" elseif elif elsif ", "write `else if`"},
    {" ~= !== ", "write `!=`"},
    {" === ", "write `==`"},
    {" and ", "write `&&`"},
    {" or ", "write `||`, or `??` for the fallback of an optional"},
    {" not ", "write `!`"},
    {" -- ", "a comment starts with `//`, and `x--` is a statement of its own"},
    {" ++ ", "`x++` is a statement of its own"},
    {" # ", "a length is `items.len`, and a comment starts with `//`"},
    {" \\ ", "`/` on two ints rounds down"},
    {" .. ", "join strings by interpolation, as in \"{a}{b}\""},
    {" -> ", "a field is `value.field`, even through a reference"},
    {" & ", "a reference is written `ref` before a parameter's type, and needs no mark in a call"},
    {" nil null NULL undefined None ", "write `none`, which only an optional such as `int?` can hold"},
    {" switch case ", "write `match value { 1 => ..., else => ... }`"},
    {" class impl this self ", "declare a `struct`, and functions that take it first: `x.f(a)` calls `f(x, a)`"},
    {" typedef ", "write `struct Point { x: int, y: int }`"},
    {" new ", "a struct's value is written `Point { x: 1 }`"},
    {" pub export public ", "every declaration is public unless it is `private`"},
    {" require include #include ", "write `import \"file.mote\"`"},
    {" #define ", "write `const NAME = 1`"},
    {" \u201c \u201d \u2018 \u2019 ` ", "strings take straight double quotes, and show values as in \"{x}\""},
    {" \u2b05 \u27a1 \u2b06 \u2b07 \u274e \U0001f17e ", "buttons are `.left`, `.right`, `.up`, `.down`, `.a` and `.b`"},
});

constexpr auto foreign_library_names = std::to_array<ForeignWord>({
    {" btn ", "write `held(.left)`; the buttons are `.up`, `.down`, `.left`, `.right`, `.a`, `.b`, `.x` and `.y`"},
    {" btnp ", "write `pressed(.a)`"},
    {" cls ", "write `clear()`"},
    {" spr ", "write `sprite(tile, x, y)`"},
    {" sspr ", "use `sprite_stretched`"},
    {" pset pix ", "write `pixel(x, y, color)`"},
    {" pget ", "write `pixel_at(x, y)`"},
    {" sget ", "write `sheet_pixel(x, y)`"},
    {" rectfill rectb fill_rect ", "`rect(x, y, width, height, color)` fills, and `rect_outline` does not"},
    {" circ circfill circb fill_circle ", "`circle(x, y, radius, color)` fills, and `circle_outline` does not"},
    {" tline ", "use `map_line` or `textured_line`"},
    {" pal palt ", "fill one of `remaps` and pick it with `use_remap`, or change the colours in `banks`"},
    {" map ", "write `draw_map()`"},
    {" mget ", "write `cell_at(x, y)`"},
    {" mset ", "write `set_cell(x, y, cell)`"},
    {" sfx ", "write `play(.name)` for a sound of the cart, or `beep([440, 100])`"},
    {" music ", "write `play_music(.name)`"},
    {" rnd rand ", "`random(6)` is an int from 0 to 5, and `random_fix()` a fix below 1"},
    {" srand ", "write `seed_random(seed)`"},
    {" flr ", "write `int(x)` or `floor(x)`"},
    {" mid ", "write `clamp(x, low, high)`"},
    {" sgn ", "write `sign(x)`"},
    {" atan2 ", "write `angle_of(x, y)`"},
    {" PI M_PI ", "angles are in turns, so half a circle is 0.5"},
    {" math Math ", "call `floor`, `abs`, `min`, `sin`, `random` and the rest with no prefix"},
    {" time ", "`frame()` counts the frames, 60 in a second"},
    {" printh printf println puts console ", "write `print(\"x is {x}\")`"},
    {" tostr tostring ", "put the value in a string: \"{x}\""},
    {" tonum tonumber parseInt atoi ", "`parse_int(text)` and `parse_fix(text)` give a number or `none`"},
    {" chr ", "write `character(code)`"},
    {" sub substr substring ", "a part of some text is `text[start..end]`"},
    {" len strlen sizeof ", "a length is `items.len`"},
    {" add ", "add to a list with `items.push(item)`"},
    {" del deli ", "write `items.remove(index)`, or `remove item` in a loop over the list"},
    {" all pairs ipairs foreach enumerate ", "write `for item in items` or `for index, item in items`"},
    {" range ", "a range is written `0..10`"},
    {" cocreate coresume coroutine yield sleep ", "declare a `task`, `start` it, and `wait(frames)` inside it"},
    {" cartdata dget dset ", "declare a `save var`, and store it with `commit()`"},
    {" float double number f32 f64 ", "the type for fractions is `fix`"},
    {" integer i32 i64 u32 long unsigned usize ", "the type for whole numbers is `int`"},
    {" char byte ", "a byte is stored as `u8`"},
    {" boolean ", "write `bool`"},
    {" String ", "text is passed as `str`, and kept in a buffer such as `string[20]`"},
});

std::string hint_in(std::span<const ForeignWord> table, std::string_view word) {
  const std::string spaced = " " + std::string(word) + " ";
  for (const ForeignWord& entry : table) {
    if (entry.words.find(spaced) != std::string_view::npos) {
      return std::string(entry.hint);
    }
  }
  return {};
}

}  // namespace

std::string foreign_syntax_hint(std::string_view word) { return hint_in(foreign_grammar, word); }

std::string foreign_name_hint(std::string_view name) {
  const std::string hint = hint_in(foreign_library_names, name);
  return hint.empty() ? foreign_syntax_hint(name) : hint;
}

}  // namespace mote::lang
