//! The `aee` command.

fn main() -> std::process::ExitCode {
    aee::main()
}
