//! Ctrl-C and its kin. A solution runs in a process group of its own, where they do not reach it. So
//! we note the signal, end the group, report and tidy up, and only then die of it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Catches the signals that end a process, but for those that it was told to ignore, as by `nohup`.
pub fn catch() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

        // Only Linux says which those are without `unsafe`. Elsewhere, `nohup` is assumed.
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        let ignored = mask
            .and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok())
            .unwrap_or(1 << (SIGHUP - 1));
        for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            if ignored >> (signal - 1) & 1 == 0 {
                _ = signal_hook::flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize);
            }
        }
    }
    #[cfg(windows)]
    drop(ctrlc::set_handler(|| CAUGHT.store(1, Ordering::SeqCst)));
}

/// Fails once a signal has been caught.
pub fn check() -> Result<(), super::Error> {
    if CAUGHT.load(Ordering::SeqCst) == 0 { Ok(()) } else { Err(super::Error::Interrupted) }
}

/// Ends the process as the signal would have, if one was caught.
pub fn die_if_caught() {
    if check().is_err() {
        #[cfg(unix)]
        drop(signal_hook::low_level::emulate_default_handler(CAUGHT.load(Ordering::SeqCst) as i32));
        // Windows' STATUS_CONTROL_C_EXIT.
        #[cfg(windows)]
        std::process::exit(0xC000_013A_u32 as i32);
    }
}
