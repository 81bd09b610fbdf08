//! The `warodds` command. All of it lives in the library's `cli` module.

#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    warodds::cli_main()
}
