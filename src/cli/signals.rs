//! Ctrl-C and SIGTERM.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Catches the first of these signals; a second ends the process. The value is the one caught, or 0.
pub fn catch() -> Result<Arc<AtomicUsize>> {
    let (caught, is_second) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicBool::new(false)));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, is_second.clone())
            .and_then(|_| flag::register(signal, is_second.clone()))
            .and_then(|_| flag::register_usize(signal, caught.clone(), signal as usize))
            .context("cannot catch Ctrl-C")?;
    }
    Ok(caught)
}

/// Runs `tidy_up` before either signal ends the process, even while it waits for input.
pub fn before_dying(tidy_up: impl FnOnce() + Send + 'static) -> Result<()> {
    let caught = catch()?;
    std::thread::Builder::new().spawn(move || {
        // Polled, because that is the one way that works on Windows too.
        while caught.load(Relaxed) == 0 {
            std::thread::sleep(Duration::from_millis(25));
        }
        tidy_up();
        let signal = caught.load(Relaxed) as i32;
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    })?;
    Ok(())
}
