//! The checker alone, which builds from the trusted folders without the solver.

fn main() -> std::process::ExitCode {
    laststone::prove_check_main()
}
