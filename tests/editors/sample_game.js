// A small cart for the debugger's tests, with a replay that scores twice.
"use strict";

const game = `import easing
struct Foe { hp: int, name: str }
save var score = 0
var foes: [Foe; 300]
task patrol(pace: int) {
    while true {
        wait(pace)
    }
}
fn init() {
    foes[250] = { hp: 3, name: "caf\\xe9" }
    start patrol(50)
}
fn update() {
    if pressed(.a) {
        score += 1
        commit()
        print("score {score}")
        event("scored")
    }
    var note = "é😀"; var eased = ease_in(0.5)
}
fn draw() {
    clear(7 * (frame() % 2))
}
`;
const files = { "game/main.mote": game, "game/cart.toml": 'id = "game"\n', "presses.txt": "2 -\n1 a\n2 -\n1 a\n2 -\n" };
const replayed = { cart: "game", headless: true, replay: "presses.txt" };

module.exports = { files, game, replayed };
