fn main() -> std::process::ExitCode {
    tiltgraph::run_command_line()
}
