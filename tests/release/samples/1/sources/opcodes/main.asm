// Runs each instruction on every pair of some awkward values, and prints a line for each: a digest of all its results,
// then the cycles that they took. `--set fault=N` ends the run with one of the faults that instructions raise.
const VALUES, 12
const PROBES, 78
var values, 48
words values, 0, 1, -1, 7, 8, -9, 37, 0x7fffffff, 0x80000000, 1.5, -300.25, 0x1289abcd
var scratch, 32
var line, 68
var fault, 4
string fault_name, "fault"
string fault_help, "the fault to end with"
string gap, " "
string name_move, "move"
string name_set, "set"
string name_add, "add"
string name_add_i, "add.i"
string name_sub, "sub"
string name_sub_from, "sub.from"
string name_mul, "mul"
string name_mul_i, "mul.i"
string name_div, "div"
string name_div_i, "div.i"
string name_mod, "mod"
string name_mod_i, "mod.i"
string name_fmul, "fmul"
string name_fmul_i, "fmul.i"
string name_fdiv, "fdiv"
string name_fdiv_i, "fdiv.i"
string name_and, "and"
string name_and_i, "and.i"
string name_or, "or"
string name_or_i, "or.i"
string name_xor, "xor"
string name_xor_i, "xor.i"
string name_shl, "shl"
string name_shl_i, "shl.i"
string name_shr, "shr"
string name_shr_i, "shr.i"
string name_min, "min"
string name_min_i, "min.i"
string name_max, "max"
string name_max_i, "max.i"
string name_abs, "abs"
string name_fix, "fix"
string name_jump, "jump"
string name_jeq, "jeq"
string name_jne, "jne"
string name_jlt, "jlt"
string name_jle, "jle"
string name_jeq_i, "jeq.i"
string name_jne_i, "jne.i"
string name_jlt_i, "jlt.i"
string name_jle_i, "jle.i"
string name_jgt_i, "jgt.i"
string name_jge_i, "jge.i"
string name_loop, "loop"
string name_loop_i, "loop.i"
string name_call, "call"
string name_call_r, "call.r"
string name_frame, "frame"
string name_check, "check"
string name_check_i, "check.i"
string name_item, "item"
string name_item_r, "item.r"
string name_copy, "copy"
string name_zero, "zero"
string name_load8, "load8"
string name_load8_r, "load8.r"
string name_load8_x, "load8.x"
string name_load8_rx, "load8.rx"
string name_load16, "load16"
string name_load16_r, "load16.r"
string name_load16_x, "load16.x"
string name_load16_rx, "load16.rx"
string name_load32, "load32"
string name_load32_r, "load32.r"
string name_load32_x, "load32.x"
string name_load32_rx, "load32.rx"
string name_store8, "store8"
string name_store8_r, "store8.r"
string name_store8_x, "store8.x"
string name_store8_rx, "store8.rx"
string name_store16, "store16"
string name_store16_r, "store16.r"
string name_store16_x, "store16.x"
string name_store16_rx, "store16.rx"
string name_store32, "store32"
string name_store32_r, "store32.r"
string name_store32_x, "store32.x"
string name_store32_rx, "store32.rx"
var names, 312
words names + 0, name_move, name_set, name_add, name_add_i, name_sub
words names + 20, name_sub_from, name_mul, name_mul_i, name_div, name_div_i
words names + 40, name_mod, name_mod_i, name_fmul, name_fmul_i, name_fdiv
words names + 60, name_fdiv_i, name_and, name_and_i, name_or, name_or_i
words names + 80, name_xor, name_xor_i, name_shl, name_shl_i, name_shr
words names + 100, name_shr_i, name_min, name_min_i, name_max, name_max_i
words names + 120, name_abs, name_fix, name_jump, name_jeq, name_jne
words names + 140, name_jlt, name_jle, name_jeq_i, name_jne_i, name_jlt_i
words names + 160, name_jle_i, name_jgt_i, name_jge_i, name_loop, name_loop_i
words names + 180, name_call, name_call_r, name_frame, name_check, name_check_i
words names + 200, name_item, name_item_r, name_copy, name_zero, name_load8
words names + 220, name_load8_r, name_load8_x, name_load8_rx, name_load16, name_load16_r
words names + 240, name_load16_x, name_load16_rx, name_load32, name_load32_r, name_load32_x
words names + 260, name_load32_rx, name_store8, name_store8_r, name_store8_x, name_store8_rx
words names + 280, name_store16, name_store16_r, name_store16_x, name_store16_rx, name_store32
words names + 300, name_store32_r, name_store32_x, name_store32_rx

// The probes come first and in the order of `names`, because `init` calls them by their positions.

fn probe_move(2)
    move r0, r1
    ret r0

fn probe_set(2)
    set r1, -1234567
    xor r0, r0, r1
    ret r0

fn probe_add(2)
    add r0, r0, r1
    ret r0

fn probe_add_i(2)
    add.i r1, r0, 8
    add.i r2, r0, -7
    add.i r3, r0, 100000
    call r1, blend
    ret r1

fn probe_sub(2)
    sub r0, r0, r1
    ret r0

fn probe_sub_from(2)
    sub.from r1, 8, r0
    sub.from r2, -7, r0
    sub.from r3, 100000, r0
    call r1, blend
    ret r1

fn probe_mul(2)
    mul r0, r0, r1
    ret r0

fn probe_mul_i(2)
    mul.i r1, r0, 8
    mul.i r2, r0, -7
    mul.i r3, r0, 100000
    call r1, blend
    ret r1

fn probe_div(2)
    jeq.i r1, 0, none
    div r0, r0, r1
    ret r0
none:
    ret.i 0

fn probe_div_i(2)
    div.i r1, r0, 8
    div.i r2, r0, -7
    div.i r3, r0, -1
    call r1, blend
    ret r1

fn probe_mod(2)
    jeq.i r1, 0, none
    mod r0, r0, r1
    ret r0
none:
    ret.i 0

fn probe_mod_i(2)
    mod.i r1, r0, 8
    mod.i r2, r0, -7
    mod.i r3, r0, 1000
    call r1, blend
    ret r1

fn probe_fmul(2)
    fmul r0, r0, r1
    ret r0

fn probe_fmul_i(2)
    fmul.i r1, r0, 1.5
    fmul.i r2, r0, -0.3
    fmul.i r3, r0, 7
    call r1, blend
    ret r1

fn probe_fdiv(2)
    jeq.i r1, 0, none
    fdiv r0, r0, r1
    ret r0
none:
    ret.i 0

fn probe_fdiv_i(2)
    fdiv.i r1, r0, 1.5
    fdiv.i r2, r0, -0.3
    fdiv.i r3, r0, 4
    call r1, blend
    ret r1

fn probe_and(2)
    and r0, r0, r1
    ret r0

fn probe_and_i(2)
    and.i r1, r0, 8
    and.i r2, r0, -7
    and.i r3, r0, 100000
    call r1, blend
    ret r1

fn probe_or(2)
    or r0, r0, r1
    ret r0

fn probe_or_i(2)
    or.i r1, r0, 8
    or.i r2, r0, -7
    or.i r3, r0, 100000
    call r1, blend
    ret r1

fn probe_xor(2)
    xor r0, r0, r1
    ret r0

fn probe_xor_i(2)
    xor.i r1, r0, 8
    xor.i r2, r0, -7
    xor.i r3, r0, 100000
    call r1, blend
    ret r1

fn probe_shl(2)
    shl r0, r0, r1
    ret r0

fn probe_shl_i(2)
    shl.i r1, r0, 3
    shl.i r2, r0, 33
    shl.i r3, r0, -1
    call r1, blend
    ret r1

fn probe_shr(2)
    shr r0, r0, r1
    ret r0

fn probe_shr_i(2)
    shr.i r1, r0, 3
    shr.i r2, r0, 33
    shr.i r3, r0, -1
    call r1, blend
    ret r1

fn probe_min(2)
    min r0, r0, r1
    ret r0

fn probe_min_i(2)
    min.i r1, r0, 8
    min.i r2, r0, -7
    min.i r3, r0, 100000
    call r1, blend
    ret r1

fn probe_max(2)
    max r0, r0, r1
    ret r0

fn probe_max_i(2)
    max.i r1, r0, 8
    max.i r2, r0, -7
    max.i r3, r0, 100000
    call r1, blend
    ret r1

fn probe_abs(2)
    abs r0, r0
    ret r0

fn probe_fix(2)
    fix r0, r0
    ret r0

fn probe_jump(2)
    jump over
back:
    ret r1
over:
    jump back

fn probe_jeq(2)
    jeq r0, r1, taken
    ret.i 1
taken:
    ret.i 2

fn probe_jne(2)
    jne r0, r1, taken
    ret.i 1
taken:
    ret.i 2

fn probe_jlt(2)
    jlt r0, r1, taken
    ret.i 1
taken:
    ret.i 2

fn probe_jle(2)
    jle r0, r1, taken
    ret.i 1
taken:
    ret.i 2

fn probe_jeq_i(2)
    jeq.i r0, 7, taken
    ret.i 1
taken:
    ret.i 2

fn probe_jne_i(2)
    jne.i r0, 7, taken
    ret.i 1
taken:
    ret.i 2

fn probe_jlt_i(2)
    jlt.i r0, 7, taken
    ret.i 1
taken:
    ret.i 2

fn probe_jle_i(2)
    jle.i r0, 7, taken
    ret.i 1
taken:
    ret.i 2

fn probe_jgt_i(2)
    jgt.i r0, 7, taken
    ret.i 1
taken:
    ret.i 2

fn probe_jge_i(2)
    jge.i r0, 7, taken
    ret.i 1
taken:
    ret.i 2

fn probe_loop(2)
    and.i r0, r0, 7
    and.i r1, r1, 15
    set r2, 0
again:
    add r2, r2, r0
    loop r0, r1, again
    ret r2

fn probe_loop_i(2)
    and.i r0, r0, 15
    set r2, 0
again:
    add r2, r2, r0
    loop.i r0, 9, again
    ret r2

fn probe_call(2)
    move r2, r1
    move r3, r0
    set r4, 5
    call r2, blend
    sub r0, r2, r0
    ret r0

fn probe_call_r(2)
    and.i r2, r0, 1
    add.i r2, r2, 3
    move r3, r0
    move r4, r1
    call.r r3, r2, 2
    ret r3

fn probe_frame(2), 8
    frame r2, 4
    store32.r r0, [r2 + 0]
    frame r3, 0
    load32.r r0, [r3 + 4]
    add r0, r0, r3
    ret r0

fn probe_check(2)
    and.i r0, r0, 7
    add.i r1, r0, 1
    check r0, r1
    ret r0

fn probe_check_i(2)
    and.i r0, r0, 7
    check.i r0, 8
    ret r0

fn probe_item(2)
    and.i r0, r0, 3
    item r0, array(values + 2, 6, 4)[r0]
    ret r0

fn probe_item_r(2)
    and.i r0, r0, 3
    and.i r1, r1, 255
    item.r r0, r1 + array(2, 6, 4)[r0]
    ret r0

fn probe_copy(2)
    and.i r0, r0, 15
    add.i r0, r0, scratch
    and.i r1, r1, 15
    add.i r1, r1, values
    copy r0, r1, 13
    call r0, digest_scratch
    ret r0

fn probe_zero(2)
    set r2, scratch
    set r3, values + 16
    copy r2, r3, 32
    and.i r0, r0, 15
    add r0, r0, r2
    zero r0, 11
    call r0, digest_scratch
    ret r0

fn probe_load8(2)
    load8 r1, [values + 28]
    load8 r2, [values + 37]
    load8 r3, [values + 46]
    call r1, blend
    ret r1

fn probe_load8_r(2)
    and.i r0, r0, 31
    add.i r0, r0, values
    load8.r r0, [r0 + 9]
    ret r0

fn probe_load8_x(2)
    and.i r0, r0, 7
    load8.x r0, array(values + 9, 5, 8)[r0]
    ret r0

fn probe_load8_rx(2)
    and.i r0, r0, 7
    and.i r1, r1, 7
    add.i r1, r1, values
    load8.rx r0, r1 + array(3, 5, 8)[r0]
    ret r0

fn probe_load16(2)
    load16 r1, [values + 28]
    load16 r2, [values + 37]
    load16 r3, [values + 46]
    call r1, blend
    ret r1

fn probe_load16_r(2)
    and.i r0, r0, 31
    add.i r0, r0, values
    load16.r r0, [r0 + 9]
    ret r0

fn probe_load16_x(2)
    and.i r0, r0, 7
    load16.x r0, array(values + 9, 5, 8)[r0]
    ret r0

fn probe_load16_rx(2)
    and.i r0, r0, 7
    and.i r1, r1, 7
    add.i r1, r1, values
    load16.rx r0, r1 + array(3, 5, 8)[r0]
    ret r0

fn probe_load32(2)
    load32 r1, [values + 28]
    load32 r2, [values + 37]
    load32 r3, [values + 46]
    call r1, blend
    ret r1

fn probe_load32_r(2)
    and.i r0, r0, 31
    add.i r0, r0, values
    load32.r r0, [r0 + 9]
    ret r0

fn probe_load32_x(2)
    and.i r0, r0, 7
    load32.x r0, array(values + 9, 5, 8)[r0]
    ret r0

fn probe_load32_rx(2)
    and.i r0, r0, 7
    and.i r1, r1, 7
    add.i r1, r1, values
    load32.rx r0, r1 + array(3, 5, 8)[r0]
    ret r0

fn probe_store8(2)
    store8 r0, [scratch + 5]
    call r0, digest_scratch
    ret r0

fn probe_store8_r(2)
    and.i r1, r1, 15
    add.i r1, r1, scratch
    store8.r r0, [r1 + 9]
    call r0, digest_scratch
    ret r0

fn probe_store8_x(2)
    and.i r1, r1, 3
    store8.x r0, array(scratch + 2, 5, 4)[r1]
    call r0, digest_scratch
    ret r0

fn probe_store8_rx(2)
    and.i r1, r1, 3
    set r2, scratch + 1
    store8.rx r0, r2 + array(2, 7, 4)[r1]
    call r0, digest_scratch
    ret r0

fn probe_store16(2)
    store16 r0, [scratch + 5]
    call r0, digest_scratch
    ret r0

fn probe_store16_r(2)
    and.i r1, r1, 15
    add.i r1, r1, scratch
    store16.r r0, [r1 + 9]
    call r0, digest_scratch
    ret r0

fn probe_store16_x(2)
    and.i r1, r1, 3
    store16.x r0, array(scratch + 2, 5, 4)[r1]
    call r0, digest_scratch
    ret r0

fn probe_store16_rx(2)
    and.i r1, r1, 3
    set r2, scratch + 1
    store16.rx r0, r2 + array(2, 7, 4)[r1]
    call r0, digest_scratch
    ret r0

fn probe_store32(2)
    store32 r0, [scratch + 5]
    call r0, digest_scratch
    ret r0

fn probe_store32_r(2)
    and.i r1, r1, 15
    add.i r1, r1, scratch
    store32.r r0, [r1 + 9]
    call r0, digest_scratch
    ret r0

fn probe_store32_x(2)
    and.i r1, r1, 3
    store32.x r0, array(scratch + 2, 5, 4)[r1]
    call r0, digest_scratch
    ret r0

fn probe_store32_rx(2)
    and.i r1, r1, 3
    set r2, scratch + 1
    store32.rx r0, r2 + array(2, 7, 4)[r1]
    call r0, digest_scratch
    ret r0

fn blend(3)
    mul.i r0, r0, 31
    add r0, r0, r1
    mul.i r0, r0, 31
    add r0, r0, r2
    ret r0

fn digest_scratch
    set r0, 0
    set r1, 0
again:
    load8.x r2, array(scratch, 1, 32)[r1]
    mul.i r0, r0, 31
    add r0, r0, r2
    loop.i r1, 32, again
    ret r0

fn digest_probe(1)
    set r1, 0
    set r2, 0
row:
    set r3, 0
column:
    load32.x r4, array(values, 4, VALUES)[r2]
    load32.x r5, array(values, 4, VALUES)[r3]
    call.r r4, r0, 2
    shr.i r5, r1, 13
    xor r1, r1, r5
    mul.i r1, r1, 16777619
    add r1, r1, r4
    loop.i r3, VALUES, column
    loop.i r2, VALUES, row
    ret r1

fn write_text(1)
    move r2, r0
    set r0, line
    set r1, 64
    sys r0, append_text
    ret.i 0

fn write_number(1)
    set r1, gap
    call r1, write_text
    move r2, r0
    set r0, line
    set r1, 64
    set r3, 0
    sys r0, append_int
    ret.i 0

fn configure
    set r0, fault_name
    set r1, fault_help
    set r2, 0
    set r3, 9
    set r4, 0
    sys r0, setting
    store32 r0, [fault]
    ret.i 0

fn init
    load32 r0, [fault]
    jeq.i r0, 0, next
    call r0, raise_fault
    ret.i 0
next:
    set r1, 0
    store32 r1, [line]
    load32.x r1, array(names, 4, PROBES)[r0]
    call r1, write_text
    sys r1, cycles_used
    add.i r2, r0, 1
    call r2, digest_probe
    call r2, write_number
    sys r2, cycles_used
    sub r1, r2, r1
    call r1, write_number
    set r1, line
    sys r1, print
    loop.i r0, PROBES, next
    ret.i 0

fn raise_fault(1)
    jne.i r0, 1, not_div
    set r1, 0
    div r0, r0, r1
    ret.i 0
not_div:
    jne.i r0, 2, not_mod
    set r1, 0
    mod r0, r0, r1
    ret.i 0
not_mod:
    jne.i r0, 3, not_fdiv
    set r1, 0
    fdiv r0, r0, r1
    ret.i 0
not_fdiv:
    jne.i r0, 4, not_check
    check r0, r0
    ret.i 0
not_check:
    jne.i r0, 5, not_check_i
    check.i r0, 5
    ret.i 0
not_check_i:
    jne.i r0, 6, not_index
    load8.x r0, array(values, 1, 6)[r0]
    ret.i 0
not_index:
    jne.i r0, 7, not_address
    set r1, -4
    store32.r r0, [r1 + 0]
    ret.i 0
not_address:
    jne.i r0, 8, not_unset
    set r1, 0
    call.r r2, r1, 0
    ret.i 0
not_unset:
    jne.i r0, 9, not_arguments
    set r1, 1
    call.r r2, r1, 0
    ret.i 0
not_arguments:
    ret.i 0
