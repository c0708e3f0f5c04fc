//! The kit's division, long shifts and floating point, against the host's.

use aee_runtime::Profile;
use aee_sdk::Key;
use aee_test::Phone;
use fastrand::Rng;

use super::applet;
use crate::sandpit::Sandpit;

/// Two operands, which C and Rust both read as any type.
#[derive(Clone, Copy, Debug)]
struct Case(u64, u64);

const CASES: usize = 600;

/// Each key press works out the next case, and writes its results over the last.
const HARNESS: &str = r#"
    typedef union { uint64 ul; int64 l; uint32 u; int32 i; double d; float f; } Any;
    static const Any cases[][2] = {CASES};
    static int next;
    static uint64 D(double value) { return value != value ? 1 : ((Any){.d = value}).ul; }
    static uint64 F(float value) { return value != value ? 1 : ((Any){.f = value}).u; }
    static boolean handle_event(AEEApplet *applet, AEEEvent event, uint16 word, uint32 data) {
        if (event != EVT_KEY) return TRUE;
        volatile Any a = cases[next][0], b = cases[next][1];
        uint64 results[] = {EXPRESSIONS};
        IFileMgr *files;
        ISHELL_CreateInstance(applet->m_pIShell, AEECLSID_FILEMGR, (void **)&files);
        IFile *file = IFILEMGR_OpenFile(files, "results", next++ ? _OFM_READWRITE : _OFM_CREATE);
        IFILE_Write(file, results, sizeof results);
        IFILE_Release(file);
        IFILEMGR_Release(files);
        return TRUE;
    }"#;

/// As `D` in the harness: which NaN it is does not matter.
fn double(value: f64) -> u64 {
    if value.is_nan() { 1 } else { value.to_bits() }
}

fn float(value: f32) -> u64 {
    if value.is_nan() { 1 } else { value.to_bits().into() }
}

/// Each C expression, with what it should give.
fn expectations(Case(a, b): Case) -> Vec<(&'static str, u64)> {
    let (u, v, i, j, l, m) = (a as u32, b as u32, a as i32, b as i32, a as i64, b as i64);
    let (d, e, f, g) = (f64::from_bits(a), f64::from_bits(b), f32::from_bits(u), f32::from_bits(v));
    vec![
        ("a.u / b.u", (u / v).into()),
        ("a.u % b.u", (u % v).into()),
        ("a.i / b.i", i.wrapping_div(j) as u64),
        ("a.i % b.i", i.wrapping_rem(j) as u64),
        ("a.ul / b.ul", a / b),
        ("a.ul % b.ul", a % b),
        ("a.l / b.l", l.wrapping_div(m) as u64),
        ("a.l % b.l", l.wrapping_rem(m) as u64),
        ("a.ul * b.ul", a.wrapping_mul(b)),
        ("a.ul << (b.u & 63)", a << (v & 63)),
        ("a.ul >> (b.u & 63)", a >> (v & 63)),
        ("a.l >> (b.u & 63)", (l >> (v & 63)) as u64),
        ("__builtin_clz(b.u)", v.leading_zeros().into()),
        ("D(a.d + b.d)", double(d + e)),
        ("D(a.d - b.d)", double(d - e)),
        ("D(a.d * b.d)", double(d * e)),
        ("D(a.d / b.d)", double(d / e)),
        ("F(a.f + b.f)", float(f + g)),
        ("F(a.f - b.f)", float(f - g)),
        ("F(a.f * b.f)", float(f * g)),
        ("F(a.f / b.f)", float(f / g)),
        ("a.d < b.d", (d < e).into()),
        ("a.d <= b.d", (d <= e).into()),
        ("a.d == b.d", (d == e).into()),
        ("a.d >= b.d", (d >= e).into()),
        ("a.d > b.d", (d > e).into()),
        ("a.f < b.f", (f < g).into()),
        ("a.f <= b.f", (f <= g).into()),
        ("a.f == b.f", (f == g).into()),
        ("a.f >= b.f", (f >= g).into()),
        ("a.f > b.f", (f > g).into()),
        ("D(a.f)", double(f.into())),
        ("F(a.d)", float(d as f32)),
        ("(int32)a.d", d as i32 as u64),
        ("(uint32)a.d", (d as u32).into()),
        ("(int64)a.d", d as i64 as u64),
        ("(uint64)a.d", d as u64),
        ("(int32)a.f", f as i32 as u64),
        ("(uint32)a.f", (f as u32).into()),
        ("(int64)a.f", f as i64 as u64),
        ("(uint64)a.f", f as u64),
        ("D(a.i)", double(i.into())),
        ("D(a.u)", double(u.into())),
        ("D(a.l)", double(l as f64)),
        ("D(a.ul)", double(a as f64)),
        ("F(a.i)", float(i as f32)),
        ("F(a.u)", float(u as f32)),
        ("F(a.l)", float(l as f32)),
        ("F(a.ul)", float(a as f32)),
    ]
}

/// Most are near an edge of one of the types, where random bits would seldom fall.
fn operand(random: &mut Rng) -> u64 {
    let power = 2f64.powi(random.i32(-152..130));
    let doubles = [0.0, f64::INFINITY, f64::NAN, f32::MAX.into(), 2f64.powi(random.i32(0..66))];
    let special = doubles[random.usize(..doubles.len())] * if random.bool() { 1.0 } else { -1.0 };
    let bits = match random.u8(..8) {
        0 => random.u64(..),
        1 => random.u64(..) >> random.u32(..64),
        2 => (random.i64(..) >> random.u32(..64)) as u64,
        // Halfway between two floats, as an integer and as a double.
        3 => (random.u64(1 << 24..1 << 25) | 1) << random.u32(..40),
        4 => (power * (1.0 + random.f64())).to_bits() >> 28 << 28,
        5 => ((power * random.f64()) as f32).to_bits().into(),
        6 => special.to_bits(),
        _ => (special as f32).to_bits().into(),
    };
    bits.wrapping_add_signed([-1, 0, 0, 1][random.usize(..4)])
}

fn cases() -> Vec<Case> {
    let mut random = Rng::with_seed(1);
    let any = std::iter::repeat_with(|| {
        let first = operand(&mut random);
        Case(first, if random.u8(..8) == 0 { first } else { operand(&mut random) })
    });
    any.filter(|case| case.1 as u32 != 0).take(CASES).collect()
}

#[test]
#[ignore = "needs clang and lld"]
fn every_operation_gives_the_hosts_bits_in_arm_and_in_thumb_code() {
    let (pit, cases) = (Sandpit::new(), cases());
    let table: String = cases.iter().map(|Case(a, b)| format!("{{{{{a}u}}, {{{b}u}}}},")).collect();
    let expressions: Vec<&str> = expectations(cases[0]).iter().map(|(text, _)| *text).collect();
    let code = HARNESS.replace("CASES", &table).replace("EXPRESSIONS", &expressions.join(",\n"));
    pit.write("sums/sums.c", applet(&code));
    for flag in ["-O0", "-Oz", "-mthumb"] {
        pit.write("sums/aee.toml", format!("[brew]\nflags = ['{flag}']"));
        pit.run("pack sums").expect(0, &[]);
        let mut phone = Phone::start(&aee_test::load(pit.path("sums.aee")), Profile::BASIC);
        for &case in &cases {
            let file = phone.tap(Key::Select).file("results").unwrap();
            assert_eq!(file.len(), 8 * expressions.len());
            for ((text, wanted), found) in expectations(case).into_iter().zip(file.as_chunks().0) {
                assert_eq!(u64::from_le_bytes(*found), wanted, "{flag}: {text} of {case:x?}");
            }
        }
    }
}
