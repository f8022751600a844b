// Random programs that mix generics, closures, optionals, payloads, pools, tables, text and tasks. They come from a
// grammar in which every rule is well typed, and their checked trees say what they must print.
#include <map>
#include <random>
#include <sstream>

#include "lang/agreement.hpp"
#include "support/seeds.hpp"

namespace mote::testing {
namespace {

constexpr std::string_view declarations = R"(
struct V { x: int, y: fix }
struct M { at: V, hp: u8 = 3, tag: int? }
struct Pair[A, B] { first: A, second: B }
enum E { rest, heal(amount: int), blast(at: V, size: i16) }
var gi = 1
var gv: V
var ge: E
var go: int?
var gt: string[9] = "añb"
var ints: list[int; 6] = [3, 1, 2]
var points = [V { x: 1 }, { y: 2 }, { x: -4, y: 0.5 }]
var monsters: pool[M; 4]
var handles: [handle[M]; 3]
var visits: table[V, int; 64]
var words: table[string[9], V; 64]
var runs: [task; 2]
fn same[T](value: T) -> T { return value }
fn swap[T](a: ref T, b: ref T) { var kept = a; a = b; b = kept }
fn twice[T](value: T, change: fn(T) -> T) -> T { return change(change(value)) }
fn each[T](items: ref [T], visit: fn(ref T)) { for item in items { visit(item) } }
fn pair[A, B](first: A, second: B) -> Pair[A, B] { return { first, second } }
fn largest[T](items: [T], key: fn(T) -> int) -> T? {
    var best: T? = none
    for item in items {
        if var known = best { if key(known) >= key(item) { continue } }
        best = item
    }
    return best
}
fn even(n: int) -> int? { if n % 2 == 0 { return n / 2 }; return none }
fn bump(n: ref int) -> int { n += 1; return n }
fn moved(at: V, by: V) -> V { gv.x += 1; return at + by }
fn worth(effect: E) -> int { return match effect { .rest => 0, .heal(n) => n, .blast(at, size) => at.x + size } }
fn show() {
    print("{gi} {gv.x} {gv.y} {worth(ge)} {go ?? -1} {gt} {ints.len} {visits.len} {words.len}")
    for n in ints { print("{n}") }
    for at in points { print("{at.x} {at.y}") }
    for m in monsters { print("{m.at.x} {m.hp} {m.tag ?? -1}") }
    for at, count in visits { print("{at.x} {count}") }
    for word, at in words { print("{word} {at.y}") }
}
)";

// Each line is a kind and one way to write it. `#KIND#` stands for another, and `#KIND a=TYPE#` for one that sees the
// variable `@a`, whose name is new each time; with `a:TYPE` it cannot change that. `&TYPE` is a place, `do` is a
// statement, and `task` is one that may wait.
constexpr std::string_view grammar = R"(
int 0
int 2
int -7
int same(100000)
int ints.len
int (#&int#)
int (#&int#)
int (#int# + #int#)
int (#int# * #int#)
int (#int# % 5)
int bump(#&int#)
int int(#fix#)
int #V#.x
int worth(#E#)
int (#int?# ?? #int#)
int (#bool# ? #int# : #int#)
int same(#int#)
int twice(#int#, fn(@a) => #int a=int#)
int pair(#V#, #int#).second
int ints.count(fn(@a) => #bool a=int#)
int (match #E# { .rest => #int#, .heal(@a) => #int a:int#, .blast(@b, _) => #int b:V# })
int (match #int# { 0 => #int#, 1..4 => #int#, else => #int# })
int (visits.get(#V#) ?? #int#)
int (monsters.get(#handle#) ?? M {}).hp
int #text#.len
&int gi
&int #&V#.x
fix 0.5
fix -3.25
fix #V#.y
fix (#int# / 2.5)
fix (#fix# - #int#)
fix (#fix# * #fix#)
fix (parse_fix(#text#) ?? 1.5)
bool true
bool (gi > 3)
bool (#int# < #int#)
bool (#int# >= #fix#)
bool (#V# == #V#)
bool (#E# != #E#)
bool (#int?# == #int?#)
bool (#int?# == none)
bool (#text# < #text#)
bool (#int# in ints)
bool (#V# in points[1..])
bool (#V# in visits)
bool (#handle# in monsters)
bool (#bool# && !#bool#)
bool (#bool# || #bool#)
bool running(runs[#int# & 1])
V (V { x: 1, y: 2 })
V (#&V#)
V (#&V#)
V (V { y: #fix#, x: #int# })
V (#V# + #V#)
V (#V# - #V# * #int#)
V (-#V#)
V moved(#V#, #V#)
V same(#V#)
V (#bool# ? #V# : #V#)
V twice(#V#, fn(@a) => #V a:V#)
V pair(#V#, #bool#).first
V (largest(points, fn(@a) => #int a:V#) ?? #V#)
V (words.get(#text#) ?? #V#)
&V gv
&V points[#int# % 3]
E E.rest
E ge
E E.heal(#int#)
E E.blast(#V#, #int#)
E same(#E#)
&E ge
int? go
int? even(#int#)
int? ints.index_of(#int#)
int? parse_int(#text#)
int? find(#text#, "b")
int? same(#int?#)
int? largest(ints, fn(@a) => #int a=int#)
&int? go
handle handles[0]
handle handles[#int# % 3]
text "12"
text gt
text "{#int#}"
text upper(gt)
text pad_left(gt, 7)
text gt[min(gt.len, #int# & 3)..]
do gi += 1
do #&int# = #int#
do #&int# += #int#
do #&V# = #V#
do #&V# += #V#
do #&E# = #E#
do #&int?# = #int?#
do #&int?# = none
do gt = #text#
do gt += #text#
do print("{#int#} {#fix#} {#bool#}")
do swap(#&V#, #&V#)
do swap(#&int#, #&int#)
do var @a = #int#; #do a=int#; #do a=int#; print("{@a}")
do var @a = #V#; #do a=V#; #do a=V#; print("{@a.x} {@a.y}")
do var @a = #E#; #do a=E#; print("{worth(@a)}")
do var @a = #int?#; #do a=int?#; print("{@a ?? 0}")
do ref @a = #&V#; #do a=V#
do var @a = [#int#, #int#, 4]; @a.sort(); @a[1..].each(fn(@b) { #do b=int# }); print("{@a[0]} {@a[2]}")
do var @a = fn(@b: int) => #int b=int#; print("{@a(#int#) + @a(1)}")
do if #bool# { #do# } else { #do# }
do if var @a = #int?# { #do a=int# } else { #do# }
do if ref @a = #&int?# { @a += #int# }
do for @a in 0..#int# & 3 { var @b = @a; #do b=int#; if #bool# { continue }; #do b=int# }
do for @a in points { #do a=V#; if #bool# { break } }
do match #E# { .blast(@a, _) => { var @b = @a; #do b=V# }, else => { #do# } }
do ints.try_push(#int#)
do for @a in ints { if @a == #int# { remove @a } }
do ints.sort()
do ints.reverse()
do ints.shuffle()
do points.sort_by(fn(@a) => @a.x * #int#)
do if var @a = monsters.try_add({ at: #V#, tag: #int?# }) { handles[#int# % 3] = @a }
do if ref @a = monsters.get(#handle#) { @a.hp -= #int#; ref @b = @a.at; #do b=V# }
do monsters.remove(#handle#)
do for @a in monsters { if @a.hp > 9 { remove @a } }
do visits[#V#] += #int#
do visits.remove(#V#)
do words[#text#] = #V#
do stop runs[#int# & 1]
task #do#
task wait(#int# & 1)
task var @a = #V#; #task a=V#; wait(); #task a=V#; print("{@a.x}")
task for @a in 0..2 { var @b = #int?#; #task b=int?#; print("{@a} {@b ?? 0}") }
task if var @a = #int?# { wait(); #task a=int# }
)";

class FeatureWriter {
 public:
  explicit FeatureWriter(uint32_t seed) : random_(seed) {
    std::istringstream lines{std::string(grammar)};
    for (std::string kind, rule; lines >> kind >> std::ws && std::getline(lines, rule);) {
      rules_[kind].push_back(rule);
    }
  }

  std::string program() {
    std::string source(declarations);
    source += expand("task inner(@a: V, @b: ref int) { #task a:V b=int#; wait(); #do a:V# }\n", 3);
    source += expand("task outer(@a: int) { #task a=int#; inner(#V#, gi); #task a=int# }\n", 4);
    source += expand("fn work(@a: int, @b: ref V) -> V { #do a=int b=V#; #do a=int b=V#; return #V a=int b=V# }\n", 4);
    source += expand("fn init() { #do#; runs[0] = start outer(#int#); #do#; #do# }\n", 5);
    source += expand("fn update() { var @a = #V#; gv = work(#int#, @a); #do a=V#; runs[1] = start outer(@a.x) }\n", 4);
    return source + "fn draw() { show() }\n";
  }

 private:
  struct Variable {
    std::string type;
    std::string name;
    bool is_place = false;
  };

  std::string write(const std::string& kind, int depth) {
    std::vector<std::string> ways;
    for (const Variable& variable : variables_) {
      if (kind == variable.type || (variable.is_place && kind == "&" + variable.type)) {
        ways.insert(ways.end(), 2, variable.name);
      }
    }
    for (const std::string& rule : rules_.at(kind)) {
      if (depth > 0 || rule.find('#') == std::string::npos || rule == "#do#") {
        ways.push_back(rule);
      }
    }
    return expand(ways[random_() % ways.size()], depth - 1);
  }

  std::string expand(const std::string& rule, int depth) {
    const std::string suffix = std::to_string(++names_);
    std::string text;
    for (size_t at = 0; at < rule.size(); ++at) {
      if (rule[at] == '@') {
        text += rule[++at] + suffix;
      } else if (rule[at] != '#') {
        text += rule[at];
      } else {
        const size_t end = rule.find('#', at + 1);
        std::istringstream words(rule.substr(at + 1, end - at - 1));
        std::string kind;
        words >> kind;
        const size_t outer = variables_.size();
        for (std::string binding; words >> binding;) {
          variables_.push_back({binding.substr(2), binding[0] + suffix, binding[1] == '='});
        }
        text += write(kind, depth);
        variables_.resize(outer);
        at = end;
      }
    }
    return text;
  }

  std::mt19937 random_;
  std::map<std::string, std::vector<std::string>> rules_;
  std::vector<Variable> variables_;
  int names_ = 0;
};

TEST_CASE("a random program with every feature prints what its tree says, with the passes on and off") {
  const uint32_t seeds = seed_count(100);
  uint32_t finished = 0;
  for (uint32_t seed = 0; seed < seeds; ++seed) {
    const std::string source = FeatureWriter(seed).program();
    INFO("seed ", seed, ":\n", source.substr(declarations.size()));
    const Lines printed = run_source(source, 4);
    REQUIRE_MESSAGE(!printed.at(0).starts_with("error "), printed[0]);
    finished += check_agreement(request_for({{"main.mote", source}}), 4).value().back() != "fault" ? 1 : 0;
  }
  CHECK(finished > seeds * 3 / 4);
}

}  // namespace
}  // namespace mote::testing
