//! Solves a game, checks the result and writes the proof.

fn main() -> std::process::ExitCode {
    laststone::prove_main()
}
