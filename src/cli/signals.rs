//! Ctrl-C, SIGTERM and the other signals that would end a run untidily.
//!
//! A signal that was ignored at the start stays so: that is how `nohup` works.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// The first Ctrl-C or SIGTERM sets `stop`, if the command can end early by itself. The next, or
/// else the first, clears the unfinished files away and ends the process, even one waiting for input.
pub fn handle(stop: Option<Arc<AtomicBool>>) -> Result<()> {
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in heeded([SIGINT, SIGTERM]) {
        flag::register_usize(signal, caught.clone(), signal as usize)
            .context("cannot catch Ctrl-C")?;
    }
    // Caught and left alone, a file-size limit makes the write fail instead of killing the process.
    #[cfg(unix)]
    for signal in heeded([signal_hook::consts::SIGXFSZ]) {
        flag::register(signal, Arc::default())?;
    }

    // Polled, because that is the one way that works on Windows too.
    let next_signal = move || loop {
        match caught.swap(0, Relaxed) {
            0 => std::thread::sleep(Duration::from_millis(25)),
            signal => return signal as i32,
        }
    };
    std::thread::Builder::new().spawn(move || {
        if let Some(stop) = stop {
            next_signal();
            stop.store(true, Relaxed);
        }
        let signal = next_signal();
        tiltgraph::abandon_outputs();
        // A shell stops its loop only if the signal itself ends the process. Windows would abort.
        #[cfg(unix)]
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    })?;
    Ok(())
}

/// Solvers run in process groups of their own, which do not hear that the terminal has gone.
pub fn stop_on_hangup(stop: Arc<AtomicBool>) -> Result<()> {
    #[cfg(unix)]
    let signals = [signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT];
    #[cfg(not(unix))]
    let signals = [];
    let register = |signal| flag::register(signal, stop.clone()).map(drop);
    heeded(signals).try_for_each(register).context("cannot catch a hang-up")
}

fn heeded(signals: impl IntoIterator<Item = i32>) -> impl Iterator<Item = i32> {
    signals.into_iter().filter(|&signal| !(cfg!(unix) && is_ignored(signal)))
}

/// Asking `sigaction` would take unsafe code. Linux lists the ignored signals as a mask, in which
/// `SigIgn: 0000000000000001` is signal 1 alone.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (signal - 1) & 1 == 1,
        None => is_ignored_by_a_shell(signal),
    }
}

/// A shell inherits what is ignored and may not trap it, so only then does it get past its own signal.
fn is_ignored_by_a_shell(signal: i32) -> bool {
    let script = format!("trap 'exit 1' {signal}; kill -{signal} $$; exit 0");
    let ran = std::process::Command::new("/bin/sh").args(["-c", &script]).output();
    ran.is_ok_and(|ran| ran.status.success())
}
