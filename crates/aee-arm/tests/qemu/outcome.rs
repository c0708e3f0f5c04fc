//! Runs cases, here and under QEMU.

use std::fs::{self, File};

use aee_arm::{BadAddress, Cpu, Memory, Stop};
use fastrand::Rng;

use crate::case::{self, CODE, Case, DATA, SLOT, THUMB, TRAP, USER_MODE};
use crate::tools;

/// Stands in for a fault's address. No case may touch it, since the kernel's helpers are there.
pub const UNDEFINED: u32 = 0xFFFF_0000;
const DRIVER: u32 = 0x4100_0000;

/// The state at the first fault, which is usually that of the fetch after the instruction.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub registers: [u32; 16],
    pub cpsr: u32,
    pub fault: u32,
    pub data_hash: u32,
}

/// Under QEMU, the driver, its stack and the kernel's helpers are mapped too.
fn is_taken(address: u32) -> bool {
    (0x3F00_0000..0x4400_0000).contains(&address) || address >= 0xFFFF_0000
}

pub struct Machine {
    image: Vec<u8>,
    memory: Memory,
}

impl Machine {
    pub fn new(rng: &mut Rng) -> Self {
        let word = |index| if index < 1024 { TRAP | rng.u32(..16) } else { case::value(rng) };
        let image: Vec<u8> = (0..2048).map(word).flat_map(u32::to_le_bytes).collect();
        Self { memory: Memory::new(CODE, image.clone()), image }
    }

    /// `None` if the case jumps back into itself, or reaches an address that is taken.
    pub fn run(&mut self, case: &Case) -> Option<Outcome> {
        let memory = &mut self.memory;
        memory.bytes_mut(CODE, 8192).unwrap().copy_from_slice(&self.image);
        let code = case.code.map(u32::to_le_bytes);
        memory.bytes_mut(SLOT, 8).unwrap().copy_from_slice(code.as_flattened());
        let mut cpu = Cpu::default();
        cpu.registers = case.registers;
        cpu.set_flags(case.cpsr);
        cpu.jump(case.registers[15] | u32::from(case.cpsr & THUMB != 0));
        let fault = loop {
            let (pc, was_thumb) = (cpu.pc(), cpu.is_thumb());
            match cpu.run(memory, &mut 1) {
                Stop::Undefined(_) => break None,
                Stop::Read(BadAddress(address)) | Stop::Write(BadAddress(address)) => {
                    break Some(address);
                }
                stop => assert_eq!(stop, Stop::OutOfFuel, "{:#x}", case.encoding),
            }
            let is_onward = cpu.pc() > pc && pc >= SLOT && cpu.is_thumb() == was_thumb;
            match cpu.pc() {
                SLOT..DATA if !is_onward => return None,
                CODE..DATA => {}
                outside => break Some(outside),
            }
        };
        if fault.is_some_and(is_taken) || (DRIVER..DRIVER + 0x10_0000).contains(&cpu.registers[13])
        {
            return None;
        }
        let mix = |hash: u32, word: u32| (hash.rotate_left(5) ^ word).wrapping_mul(0x9E37_79B1);
        Some(Outcome {
            registers: cpu.registers,
            cpsr: cpu.flags() | USER_MODE | if cpu.is_thumb() { THUMB } else { 0 },
            fault: fault.unwrap_or(UNDEFINED),
            data_hash: words(memory.rest(DATA).unwrap()).fold(0, mix),
        })
    }

    pub fn run_under_qemu<'a>(&self, cases: impl Iterator<Item = &'a Case>) -> Vec<Outcome> {
        let folder = tempfile::tempdir().unwrap();
        let [driver, input, output] =
            ["driver", "input", "output"].map(|name| folder.path().join(name));
        let flags = [
            &*format!("-DCODE={CODE}u"),
            &format!("-DUNDEFINED={UNDEFINED}u"),
            &format!("-Wl,--image-base={DRIVER},-z,noexecstack"),
        ];
        tools::compile("tests/qemu/driver.c", &flags, &driver);
        let cases = cases.flat_map(|case| [&case.code[..], &case.registers, &[case.cpsr]].concat());
        let bytes = self.image.iter().copied().chain(cases.flat_map(u32::to_le_bytes));
        fs::write(&input, bytes.collect::<Vec<_>>()).unwrap();
        let status = tools::qemu(&driver)
            .stdin(File::open(input).unwrap())
            .stdout(File::create(&output).unwrap())
            .status()
            .expect("qemu-arm should be installed");
        assert!(status.success(), "qemu-arm ended with {status}");
        let results: Vec<u32> = words(&fs::read(output).unwrap()).collect();
        let outcome = |&[registers @ .., cpsr, fault, data_hash]: &[u32; 19]| Outcome {
            registers,
            cpsr,
            fault,
            data_hash,
        };
        results.as_chunks().0.iter().map(outcome).collect()
    }
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes)
}
