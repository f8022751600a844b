// Embers: a ball of fire to steer, written in assembly. The screen itself is the fire, for a pixel's colour is its
// heat. In each frame every pixel takes the mean heat of two below it, and may cool a little.

const SIDE, 128
const PIXELS, 16384
const LAST_ROW, PIXELS - SIDE
const HOTTEST, 15

// The members of `Button` and `Layer`, by position.
const UP, 0
const DOWN, 1
const LEFT, 2
const RIGHT, 3
const A, 4
const SCREEN, 0
const HUD, 1

var ball_x, 4
var ball_y, 4
words ball_x, 64, 64
string help, "\[arrows] steer   \[a] flare"

fn init                         // the HUD layer keeps what is drawn on it, and does not burn
    set r0, HUD
    sys r0, draw_on
    set r0, help                // a call's arguments lie in a row of registers
    set r1, 23
    set r2, 4
    set r3, 12
    sys r0, text
    set r0, SCREEN
    sys r0, draw_on
    ret.i 0

fn update
    set r0, ball_x
    set r1, LEFT
    set r2, RIGHT
    call r0, steer
    set r0, ball_y
    set r1, UP
    set r2, DOWN
    call r0, steer
    ret.i 0

fn steer(3)                     // r0 is the address of a coordinate; button r1 lowers it, and button r2 raises it
    sys r1, held
    sys r2, held
    load32.r r3, [r0 + 0]
    sub r3, r3, r1
    add r3, r3, r2
    max.i r3, r3, 0
    min.i r3, r3, SIDE - 1
    store32.r r3, [r0 + 0]
    ret.i 0

fn draw
    call r0, rise
    call r0, stoke
    load32 r0, [ball_x]
    load32 r1, [ball_y]
    set r2, A
    sys r2, held
    mul.i r2, r2, 8             // the radius is 7, or 15 while A is held
    add.i r2, r2, 7
    set r3, HOTTEST
    sys r0, circle
    ret.i 0

fn rise                         // r0 counts the pixels, and r1 is a random number
    set r0, 0
next_pixel:
    set r1, 100
    sys r1, random
    mod.i r2, r1, 5             // one is from the next row, up to two pixels to either side
    add r2, r2, r0
    add.i r2, r2, SIDE - 2
    min.i r2, r2, PIXELS - 1
    load8.x r2, array(screen, 1, PIXELS)[r2]
    load8.x r3, array(screen + SIDE, 1, LAST_ROW)[r0]
    add r2, r2, r3              // and the other from straight below
    shr.i r2, r2, 1
    jge.i r1, 10, stay_warm     // it cools 10 times in 100
    add.i r2, r2, -1
    max.i r2, r2, 0
stay_warm:
    store8.x r2, array(screen, 1, PIXELS)[r0]
    loop.i r0, LAST_ROW, next_pixel
    ret.i 0

fn stoke                        // the last row glows in waves that drift sideways
    set r0, 0
next_column:
    sys r1, frame
    mul.i r2, r0, 6
    add r1, r1, r2
    mul.i r1, r1, 0.004         // an int times a fix is a fix: the angle, in turns
    sys r1, sin
    mul.i r1, r1, 3
    shr.i r1, r1, 16            // from a fix to an int
    add.i r1, r1, HOTTEST - 3
    store8.x r1, array(screen + LAST_ROW, 1, SIDE)[r0]
    loop.i r0, SIDE, next_column
    ret.i 0
