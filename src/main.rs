#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    threat::cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    threat::app::run_page();
}
