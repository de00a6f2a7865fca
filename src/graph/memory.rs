//! Large allocations that fail with an error, where Rust would abort the process.

use std::hint::black_box;
use std::sync::Mutex;

/// Left free for the small allocations of all threads, which are not checked. A smaller trial
/// could be served from an arena that glibc already holds, and would prove nothing.
const MARGIN: usize = 64 << 20;
const SMALL: usize = 1 << 20;

pub struct OutOfMemory;

/// Runs `allocate`, which takes about `bytes` more, if the system grants that much.
///
/// petgraph has no `try_reserve`, so the memory is first asked for on trial.
pub fn claim<T>(bytes: usize, allocate: impl FnOnce() -> T) -> Result<T, OutOfMemory> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    if bytes < SMALL {
        return Ok(allocate());
    }
    let _turn = ONE_AT_A_TIME.lock();
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(bytes + MARGIN).map_err(|_| OutOfMemory)?;
    drop(black_box(trial));
    Ok(allocate())
}
