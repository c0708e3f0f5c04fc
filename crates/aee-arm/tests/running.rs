//! Cycles, stops and memory. What each instruction computes is checked in `qemu`.

use aee_arm::{BadAddress, Cpu, Memory, Stop};
use fastrand::Rng;

const START: u32 = 0x1000;
const DATA: u32 = 0x1800;
const END: u32 = 0x2000;
/// Where the link register points.
const HOST: u32 = 0xF000_0000;
const RETURN: u32 = 0xE12F_FF1E; // bx lr

#[derive(Clone)]
struct Guest {
    cpu: Cpu,
    memory: Memory,
}

impl Guest {
    fn new(mut bytes: Vec<u8>, entry: u32) -> Self {
        bytes.resize((END - START) as usize, 0);
        let mut cpu = Cpu::default();
        (cpu.registers[13], cpu.registers[14]) = (END, HOST);
        cpu.jump(entry);
        Self { cpu, memory: Memory::new(START, bytes) }
    }

    fn arm(code: &[u32]) -> Self {
        Self::new(code.iter().flat_map(|word| word.to_le_bytes()).collect(), START)
    }

    fn thumb(code: &[u16]) -> Self {
        Self::new(code.iter().flat_map(|half| half.to_le_bytes()).collect(), START | 1)
    }

    /// Sets the registers from r0 up.
    fn with(mut self, registers: &[u32]) -> Self {
        self.cpu.registers[..registers.len()].copy_from_slice(registers);
        self
    }

    fn write(&mut self, address: u32, word: u32) {
        self.memory.bytes_mut(address, 4).unwrap().copy_from_slice(&word.to_le_bytes());
    }

    /// Why it stopped, where, and after how many cycles.
    fn run_for(&mut self, cycles: u64) -> (Stop, u32, u64) {
        let mut fuel = cycles;
        (self.cpu.run(&mut self.memory, &mut fuel), self.cpu.pc(), cycles - fuel)
    }

    fn run(&mut self) -> (Stop, u32, u64) {
        self.run_for(1000)
    }

    fn state(&self) -> ([u32; 16], u32, bool, &[u8]) {
        (self.cpu.registers, self.cpu.flags(), self.cpu.is_thumb(), self.memory.as_bytes())
    }
}

#[test]
fn an_instruction_costs_a_cycle_and_a_list_one_for_each_register() {
    for (text, word, cycles) in [
        ("add r2, r2, r1, lsl r3", 0xE082_2311, 1),
        ("addeq r2, r2, #1", 0x0282_2001, 1),
        ("smlal r2, r3, r0, r1", 0xE0E3_2190, 1),
        ("ldr r2, [r0]", 0xE590_2000, 1),
        ("ldrd r2, r3, [r0]", 0xE1C0_20D0, 1),
        ("swp r2, r1, [r0]", 0xE100_2091, 1),
        ("b .+4", 0xEAFF_FFFF, 1),
        ("nop, as ARMv6 spells it", 0xE320_F000, 1),
        ("ldm r0, {r1}", 0xE890_0002, 1),
        ("ldm r0, {r1-r5}", 0xE890_003E, 5),
        ("ldmeq r0, {r1-r5}", 0x0890_003E, 1),
        ("stm r0, {r0-pc}", 0xE880_FFFF, 16),
    ] {
        let outcome = Guest::arm(&[word, RETURN]).with(&[DATA]).run();
        assert_eq!(outcome, (Stop::Unmapped, HOST, cycles + 1), "{text}");
    }
}

#[test]
fn a_thumb_call_costs_two_cycles() {
    let mut guest = Guest::thumb(&[
        0xB510, // push {r4, lr}
        0xF000, 0xF801, // bl 1f
        0xBD10, // pop {r4, pc}
        0x3801, // 1: subs r0, #1
        0xD1FD, // bne 1b
        0x4770, // bx lr
    ])
    .with(&[10]);
    assert_eq!(guest.run(), (Stop::Unmapped, HOST, 2 + 2 + 10 * 2 + 1 + 2));
    assert!(!guest.cpu.is_thumb());
}

#[test]
fn a_list_finishes_with_less_fuel_than_it_costs() {
    let mut guest = Guest::arm(&[0xE92D_00FF, RETURN]); // push {r0-r7}
    assert_eq!(guest.run_for(3), (Stop::OutOfFuel, START + 4, 3));
    assert_eq!(guest.cpu.registers[13], END - 32);
}

#[test]
fn an_endless_loop_runs_out_of_fuel() {
    let mut guest = Guest::arm(&[0xE280_0001, 0xEAFF_FFFD]); // 1: add r0, r0, #1; b 1b
    assert_eq!(guest.run_for(2001), (Stop::OutOfFuel, START + 4, 2001));
    assert_eq!(guest.cpu.registers[0], 1001);
}

#[test]
fn without_fuel_even_a_host_call_waits() {
    let mut guest = Guest::thumb(&[0x4700]).with(&[HOST | 1]); // bx r0
    assert_eq!(guest.run_for(0), (Stop::OutOfFuel, START, 0));
    assert_eq!(guest.run_for(1), (Stop::OutOfFuel, HOST, 1));
    assert_eq!(guest.run_for(1), (Stop::Unmapped, HOST, 0));
    assert!(guest.cpu.is_thumb());
}

#[test]
fn running_off_the_end_of_memory_stops_there() {
    // Zeros are `andeq r0, r0, r0` and `movs r0, r0`.
    assert_eq!(Guest::new(vec![], END - 8).run(), (Stop::Unmapped, END, 2));
    assert_eq!(Guest::new(vec![], END - 7).run(), (Stop::Unmapped, END, 4));
}

/// The guest's second instruction must stop it, for one cycle, and change nothing.
#[track_caller]
fn assert_second_stops(mut guest: Guest, stop: Stop) {
    let mut before = guest.clone();
    let (_, second, _) = before.run_for(1);
    assert_eq!(guest.run(), (stop, second, 2));
    assert!(guest.state() == before.state(), "{stop:?} changed something");
}

#[test]
fn an_arm_instruction_that_stops_changes_nothing() {
    let (read, write) = (|at| Stop::Read(BadAddress(at)), |at| Stop::Write(BadAddress(at)));
    for (word, r0, stop) in [
        (0xE5B0_1004, 0, read(4)),                  // ldr r1, [r0, #4]!
        (0xE4D0_1001, END, read(END)),              // ldrb r1, [r0], #1
        (0xE590_F000, END, read(END)),              // ldr pc, [r0]
        (0xE160_10B2, START, write(START - 2)),     // strh r1, [r0, #-2]!
        (0xE480_1004, !3, write(!3)),               // str r1, [r0], #4
        (0xE0C0_20D8, END - 4, read(END)),          // ldrd r2, r3, [r0], #8
        (0xE0C0_20F8, END - 4, write(END)),         // strd r2, r3, [r0], #8
        (0xE100_1092, 8, read(8)),                  // swp r1, r2, [r0]
        (0xE8B0_800E, END - 8, read(END)),          // ldm r0!, {r1-r3, pc}
        (0xE8A0_000E, END - 8, write(END)),         // stm r0!, {r1-r3}
        (0xE920_000E, START + 8, write(START - 4)), // stmdb r0!, {r1-r3}
        (0xEF12_3456, 0, Stop::SystemCall(0x12_3456)),
    ] {
        assert_second_stops(Guest::arm(&[0, word]).with(&[r0, 1, 2, 3]), stop);
    }
    // udf, bkpt, mcr, ARMv6's uxtb, `movs pc, lr`, `ldm sp, {pc}^` and `mrs r0, spsr`
    for word in
        [0xE7F0_00F0, 0xE120_0070, 0xEE07_0F15, 0xE6EF_0071, 0xE1B0_F00E, 0xE8DD_8000, 0xE14F_0000]
    {
        assert_second_stops(Guest::arm(&[0, word]), Stop::Undefined(word));
    }
}

#[test]
fn a_thumb_instruction_that_stops_changes_nothing() {
    for (half, stop) in [
        (0x6841, Stop::Read(BadAddress(END))),  // ldr r1, [r0, #4]
        (0xBD02, Stop::Read(BadAddress(END))),  // pop {r1, pc}
        (0xC006, Stop::Write(BadAddress(END))), // stmia r0!, {r1, r2}
        (0xDFAB, Stop::SystemCall(0xAB)),
    ] {
        assert_second_stops(Guest::thumb(&[0, half]).with(&[END - 4, 1, 2]), stop);
    }
    // udf, bkpt, half of a blx to an odd halfword, and the later uxtb, cbz, it, nop and hlt
    for half in [0xDE01, 0xBE00, 0xE801, 0xB2C8, 0xB100, 0xBF08, 0xBF00, 0xBABC] {
        assert_second_stops(Guest::thumb(&[0, half]), Stop::Undefined(half.into()));
    }
}

#[test]
fn a_failed_condition_stops_nothing() {
    // svceq 0; ldreq r0, [r0]
    assert_eq!(Guest::arm(&[0x0F00_0000, 0x0590_0000, RETURN]).run(), (Stop::Unmapped, HOST, 3));
}

#[test]
fn unaligned_accesses_behave_as_on_an_arm9() {
    for (text, word, offset, r1, stored) in [
        ("ldr r1, [r0]", 0xE590_1000, 1, 0x1184_3322, 0x8433_2211),
        ("ldr r1, [r0]", 0xE590_1000, 3, 0x3322_1184, 0x8433_2211),
        ("ldrh r1, [r0]", 0xE1D0_10B0, 1, 0x2211, 0x8433_2211),
        ("ldrsh r1, [r0]", 0xE1D0_10F0, 3, 0xFFFF_8433, 0x8433_2211),
        ("ldm r0, {r1}", 0xE890_0002, 2, 0x8433_2211, 0x8433_2211),
        ("str r2, [r0]", 0xE580_2000, 3, 0, 0xAABB_CCDD),
        ("strh r2, [r0]", 0xE1C0_20B0, 3, 0, 0xCCDD_2211),
        ("swp r1, r2, [r0]", 0xE100_1092, 2, 0x2211_8433, 0xAABB_CCDD_u32),
    ] {
        let mut guest = Guest::arm(&[word, RETURN]).with(&[DATA + offset, 0, 0xAABB_CCDD]);
        guest.write(DATA, 0x8433_2211);
        assert_eq!(guest.run().0, Stop::Unmapped, "{text}");
        assert_eq!(guest.cpu.registers[1], r1, "{text}");
        assert_eq!(guest.memory.bytes(DATA, 8).unwrap(), u64::from(stored).to_le_bytes(), "{text}");
    }
}

#[test]
fn code_that_rewrites_itself_runs_as_written() {
    let mut arm = Guest::arm(&[
        0xE54F_1004, // 1: strb r1, 2f
        0xE280_0000, // 2: add r0, r0, #0
        0xE251_1001, // subs r1, r1, #1
        0x1AFF_FFFB, // bne 1b
        RETURN,
    ]);
    // The same, with `strb r1, [r2]`.
    let mut thumb = Guest::thumb(&[0x7011, 0x3000, 0x3901, 0xD1FB, 0x4770]);
    for guest in [&mut arm, &mut thumb] {
        guest.cpu.registers[1..3].copy_from_slice(&[100, START + 2]);
        assert_eq!((guest.run(), guest.cpu.registers[0]), ((Stop::Unmapped, HOST, 401), 5050));
    }
}

#[test]
fn code_that_the_host_rewrites_runs_as_written() {
    let mut guest = Guest::arm(&[0, RETURN]);
    // As ARM, the last is `andeq r2, r0, r7`, and as Thumb, `movs r0, #7`.
    for (word, entry, r0) in [
        (0xE3A0_0001, START, 1),
        (0xE3A0_0002, START, 2),
        (0x2007, START, 2),
        (0x2007, START | 1, 7),
    ] {
        guest.write(START, word);
        guest.cpu.jump(entry);
        guest.run_for(1);
        assert_eq!(guest.cpu.registers[0], r0);
    }
}

#[test]
fn memory_names_the_first_bad_address_and_grows() {
    let mut guest = Guest::arm(&[0xE590_1000, RETURN]).with(&[END, 1]); // ldr r1, [r0]
    assert_eq!(guest.memory.bytes(START - 1, 2), Err(BadAddress(START - 1)));
    assert_eq!(guest.memory.bytes(END - 1, u32::MAX), Err(BadAddress(END)));
    assert_eq!(guest.memory.bytes(0, 0), Ok(&[][..]));
    assert_eq!(guest.memory.rest(END - 2), Ok(&[0, 0][..]));
    assert_eq!(guest.memory.rest(END), Err(BadAddress(END)));

    guest.memory.grow_to(END + 2);
    assert_eq!(guest.run(), (Stop::Read(BadAddress(END + 2)), START, 1));
    guest.memory.grow_to(END + 4);
    guest.memory.grow_to(START);
    assert_eq!((guest.run(), guest.cpu.registers[1]), ((Stop::Unmapped, HOST, 2), 0));
}

/// Random bytes, and random registers of which half point into them.
fn scramble(guest: &mut Guest, rng: &mut Rng) {
    rng.fill(guest.memory.bytes_mut(START, END - START).unwrap());
    let edges = [0, 1, 32, 0x7FFF_FFFF, 0x8000_0000, 0x8000_8000, !3, !0];
    guest.cpu.registers = std::array::from_fn(|_| match rng.u8(..4) {
        0 => edges[rng.usize(..edges.len())],
        1 => rng.u32(..),
        _ => rng.u32(START - 8..END + 8),
    });
    guest.cpu.set_flags(rng.u32(..));
    guest.cpu.jump(rng.u32(START..END));
}

#[test]
fn random_bytes_never_panic_and_a_stop_repeats() {
    let (rng, mut guest, mut cycles) = (&mut Rng::with_seed(1), Guest::arm(&[]), 0);
    for _ in 0..10_000 {
        scramble(&mut guest, rng);
        for _ in 0..40 {
            let (stop, pc, spent) = guest.run_for(100);
            cycles += spent;
            if stop != Stop::OutOfFuel {
                assert_eq!(guest.run(), (stop, pc, u64::from(stop != Stop::Unmapped)));
            }
            guest.cpu.jump(rng.u32(START..END));
        }
    }
    assert!(cycles > 500_000, "only {cycles} cycles ran");
}

#[test]
fn slices_of_fuel_end_where_one_run_does() {
    let (rng, mut compared) = (&mut Rng::with_seed(2), 0);
    let (mut whole, mut sliced) = (Guest::arm(&[]), Guest::arm(&[]));
    for _ in 0..50_000 {
        scramble(&mut sliced, &mut rng.clone());
        scramble(&mut whole, rng);
        let (stop, _, cycles) = whole.run();
        if stop == Stop::OutOfFuel {
            continue;
        }
        let mut slices = (0..10 * (cycles + 10)).map(|_| sliced.run_for(rng.u64(..4)).0);
        assert_eq!(slices.find(|&stop| stop != Stop::OutOfFuel), Some(stop));
        assert!(sliced.state() == whole.state());
        compared += u32::from(cycles > 4);
    }
    assert!(compared > 5000, "only {compared} programs were long enough to slice");
}

#[test]
fn slices_of_fuel_cost_what_one_run_does() {
    let guest = Guest::arm(&[
        0xE28F_2001, // 1: adr r2, 2f + 1
        0xE12F_FF12, // bx r2
        0xF000_1840, // 2: adds r0, r0, r1; the first half of blx 3f
        0x0000_E802, // its second half
        0xE251_1001, // 3: subs r1, r1, #1
        0x1AFF_FFF9, // bne 1b
        0xEF00_0000, // svc 0
    ])
    .with(&[0, 100]);
    let mut whole = guest.clone();
    assert_eq!(whole.run(), (Stop::SystemCall(0), START + 24, 701));
    assert_eq!(whole.cpu.registers[0], 5050);
    for slice in 1..=8 {
        let mut sliced = guest.clone();
        for _ in 0..700 / slice {
            assert_eq!(sliced.run_for(slice).0, Stop::OutOfFuel);
        }
        assert_eq!(sliced.run_for(slice), (Stop::SystemCall(0), START + 24, 700 % slice + 1));
        assert!(sliced.state() == whole.state());
    }
}
