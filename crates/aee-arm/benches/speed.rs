//! The interpreter's speed beside QEMU's, on `game.c`: `cargo bench -p aee-arm`.
//!
//! It needs Linux, clang, lld and qemu-arm.

#[path = "../tests/qemu/tools.rs"]
mod tools;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use aee_arm::{Cpu, Memory, Stop};

const FRAMES: &str = "-DFRAMES=600";
const ROUNDS: usize = 3;
const START: u32 = 0x1_0000;
const SIZE: usize = 1 << 20;

/// The CPU time of this process and of the children that have ended. Other work on the machine hardly changes it.
fn cpu_seconds() -> f64 {
    let status: String = fs::read_to_string("/proc/self/stat").expect("this should be Linux");
    let (_, fields) = status.rsplit_once(") ").unwrap();
    fields.split(' ').skip(11).take(4).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start: f64 = cpu_seconds();
    (work(), cpu_seconds() - start)
}

/// Places an ELF file's segments, with the stack above them.
fn load(elf: &[u8]) -> (Cpu, Memory) {
    let word = |offset: u32| u32::from_le_bytes(*elf[offset as usize..].first_chunk().unwrap());
    let (entry, headers, count): (u32, u32, u32) = (word(24), word(28), word(44) & 0xFFFF);
    let (mut cpu, mut memory) = (Cpu::default(), Memory::new(START, vec![0; SIZE]));
    for header in (0..count).map(|index| headers + 32 * index).filter(|&header| word(header) == 1) {
        let [offset, address, size] = [4, 8, 16].map(|field| word(header + field));
        let segment: &[u8] = &elf[offset as usize..][..size as usize];
        memory.bytes_mut(address, size).unwrap().copy_from_slice(segment);
    }
    cpu.registers[13] = memory.end();
    cpu.jump(entry);
    (cpu, memory)
}

/// Some instructions cost several cycles, but one cycle of fuel always runs just one.
fn count_instructions(elf: &[u8]) -> usize {
    let (mut cpu, mut memory) = load(elf);
    (0..).take_while(|_| cpu.run(&mut memory, &mut 1) == Stop::OutOfFuel).count()
}

/// Millions of instructions a second, here and under QEMU, each at its best.
fn speeds(program: &Path) -> [f64; 2] {
    let elf: Vec<u8> = fs::read(program).unwrap();
    let mut best = [f64::MAX; 2];
    for _ in 0..ROUNDS {
        let ((mut cpu, mut memory), mut fuel) = (load(&elf), u64::MAX);
        let (stop, ours) = timed(|| cpu.run(&mut memory, &mut fuel));
        let (status, qemus) = timed(|| tools::qemu(program).status());
        let checksum: Option<i32> = status.expect("qemu-arm should be installed").code();
        assert_eq!((stop, Some(cpu.registers[0] as i32)), (Stop::SystemCall(0), checksum));
        best = [best[0].min(ours), best[1].min(qemus)];
    }
    let millions: f64 = count_instructions(&elf) as f64 / 1e6;
    best.map(|seconds| millions / seconds)
}

fn main() -> ExitCode {
    let folder = tempfile::tempdir().unwrap();
    let program: PathBuf = folder.path().join("game");
    let mut exit_code = ExitCode::SUCCESS;
    println!(
        "Millions of instructions a CPU second. The target is 100, or a tenth of QEMU's speed."
    );
    for (name, flag) in [("ARM", "-marm"), ("Thumb", "-mthumb")] {
        tools::compile("benches/game.c", &[flag, FRAMES], &program);
        let [ours, qemus] = speeds(&program);
        println!("{name:6} aee-arm {ours:4.0}   qemu-arm {qemus:5.0}   ratio {:.3}", ours / qemus);
        if ours < f64::min(100.0, qemus / 10.0) {
            println!("{name} misses the target.");
            exit_code = ExitCode::FAILURE;
        }
    }
    exit_code
}
