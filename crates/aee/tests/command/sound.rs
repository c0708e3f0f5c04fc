//! The real speaker, on a PulseAudio server of the test's own.

use std::io::{BufReader, Read};
use std::process::{Command, Stdio};

use crate::desktop::{Desktop, Running, eventually};
use crate::sandpit::{module, on};

fn start_server(desktop: &Desktop) -> Running {
    let socket = desktop.sound_socket();
    std::fs::remove_file(&socket).ok();
    let mut server = Command::new("pulseaudio");
    server.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]);
    server.args(["-L", "module-null-sink sink_name=test rate=44100"]);
    server.args(["-L", &format!("module-native-protocol-unix socket={socket} auth-anonymous=1")]);
    server.env("HOME", desktop.pit.path("")).env("XDG_RUNTIME_DIR", desktop.pit.path(""));
    let server = Running(Some(server.stderr(Stdio::null()).spawn().unwrap()));
    eventually("the sound server listens", || std::path::Path::new(&socket).exists());
    server
}

fn play_endless_tone(desktop: Desktop) -> Desktop {
    let tone = "(drop (call $tones (i32.const 0) (i32.const 1) (i32.const 16) (i32.const 4)))";
    desktop.pit.package("tone", &module(&on(0, tone)));
    desktop.open("run tone.aee")
}

#[track_caller]
fn assert_hears_440_hertz(desktop: &Desktop) {
    let mut recorder = Command::new("timeout");
    let format = "--format=s16le --channels=1 --rate=44100 --latency-msec=20";
    recorder.args(format!("60 parec -d test.monitor {format} -s").split(' '));
    let mut recorder = recorder.arg(desktop.sound_socket()).stdout(Stdio::piped()).spawn().unwrap();
    let mut bytes = BufReader::new(recorder.stdout.take().unwrap()).bytes().map(Result::unwrap);
    let _recorder = Running(Some(recorder));
    let samples = std::iter::from_fn(|| Some(i16::from_le_bytes([bytes.next()?, bytes.next()?])));
    // A busy machine may leave gaps of silence, which say nothing of the pitch.
    let second: Vec<i16> = samples.filter(|sample| sample.abs() > 100).take(44_100).collect();
    let rises = second.windows(2).filter(|pair| pair[0] < 0 && pair[1] > 0).count();
    assert!((435..=445).contains(&rises), "{rises} Hz");
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn a_tone_is_heard_at_its_pitch_and_again_after_the_server_is_killed_and_restarted() {
    let desktop = Desktop::new();
    let server = start_server(&desktop);
    let mut desktop = play_endless_tone(desktop);
    assert_hears_440_hertz(&desktop);

    drop(server);
    let server = start_server(&desktop);
    assert_hears_440_hertz(&desktop);

    drop(server);
    desktop.close();
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn a_suspended_server_holds_up_neither_later_sound_nor_the_exit() {
    let desktop = Desktop::new();
    let server = start_server(&desktop);
    let process = server.0.as_ref().unwrap().id();
    let mut desktop = play_endless_tone(desktop);
    assert_hears_440_hertz(&desktop);

    desktop.tool(&format!("kill -STOP {process}"));
    desktop.tool("sleep 3");
    desktop.tool(&format!("kill -CONT {process}"));
    assert_hears_440_hertz(&desktop);

    desktop.tool(&format!("kill -STOP {process}"));
    desktop.close();
}
