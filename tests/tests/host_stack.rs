//! The interpreter leaves it to the optimiser to make each instruction a tail call. Were one not,
//! a loop over it would overflow the host's stack and abort the process.

use aee_end_to_end::guest;
use aee_test::{Key, Phone, Profile};

const DECLARATIONS: &str = r#"
    (import "aee" "uptime" (func $host (result i64)))
    (type $plain (func (param i32) (result i32)))
    (table 4 8 funcref) (elem (i32.const 0) $same $same) (elem $functions func $same)
    (data $bytes "abcd")
    (global $i32 (mut i32) (i32.const 1)) (global $i64 (mut i64) (i64.const 1))
    (global $f32 (mut f32) (f32.const 1)) (global $f64 (mut f64) (f64.const 1))
    (func $same (type $plain) (local.get 0))
    (func $tail (type $plain) (return_call $same (local.get 0)))
    (func $table_tail (type $plain) (return_call_indirect (type $plain) (local.get 0) (local.get 0)))
    (func $host_tail (result i64) (return_call $host))"#;

/// `X` stands for an `i32` of 1.
const STATEMENTS: &str = "
    (drop (call $host)) (drop (call $same X)) (drop (call_indirect (type $plain) X X))
    (drop (call $tail X)) (drop (call $table_tail X)) (drop (call $host_tail))
    (drop (memory.size)) (drop (memory.grow (i32.const 99))) (drop (memory.grow (i32.sub X X)))
    (memory.fill X X X) (memory.copy X X X) (memory.init $bytes X X X)
    (drop (table.size)) (drop (table.grow (ref.null func) (i32.const 99)))
    (table.set X (table.get X)) (table.fill X (ref.func $same) X) (table.copy X X X)
    (table.init $functions X (i32.const 0) X)
    (block (block (br_table 0 1 0 X))) (block (br_if 0 X)) (drop (select X X X))";

fn arithmetic(kind: &str) -> Vec<String> {
    let [unary, binary] = if kind.starts_with('i') {
        [
            "clz ctz popcnt eqz extend8_s extend16_s",
            "add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl rotr \
             eq ne lt_s lt_u le_s le_u gt_s gt_u ge_s ge_u",
        ]
    } else {
        [
            "abs neg sqrt ceil floor trunc nearest",
            "add sub mul div min max copysign eq ne lt le gt ge",
        ]
    };
    let operands = [format!("(global.get ${kind})"), format!("({kind}.const 1)")];
    let [unknown, _] = &operands;
    let mut statements =
        vec![format!("({kind}.store X ({kind}.load X)) (global.set ${kind} {unknown})")];
    statements.extend(unary.split(' ').map(|name| format!("(drop ({kind}.{name} {unknown}))")));
    for name in binary.split(' ') {
        statements.extend(
            operands.iter().map(|other| format!("(drop ({kind}.{name} {unknown} {other}))")),
        );
    }
    statements
}

#[test]
fn a_long_loop_over_each_kind_of_instruction_does_not_grow_the_hosts_stack() {
    let body =
        STATEMENTS.to_owned() + &["i32", "i64", "f32", "f64"].map(arithmetic).concat().join(" ");
    let handler = format!(
        "(local.set $word (i32.const 20000))
         (loop $again {} (br_if $again (local.tee $word (i32.sub (local.get $word) (i32.const 1)))))",
        body.replace('X', "(global.get $i32)")
    );
    let run = move || {
        let mut phone = Phone::start(&guest(DECLARATIONS, &handler), Profile::LARGE);
        phone.press(Key::Up).report().worst_event.as_ref().unwrap().cycles().unwrap().0
    };
    // The least that a call leaves on the stack is 16 bytes, and 20,000 of those do not fit.
    let thread = std::thread::Builder::new().stack_size(300_000).spawn(run).unwrap();
    assert!(thread.join().unwrap() > 20_000 * 500);
}
