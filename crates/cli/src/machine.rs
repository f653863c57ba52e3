//! The limits of the machine, as against those that the user sets.

use std::sync::LazyLock;

use primepath_algos::Options;
use sysinfo::{MemoryRefreshKind, System};

/// The memory of the machine or container, or no bound if the system does not say.
pub static MEMORY: LazyLock<u64> = LazyLock::new(|| {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    match system.total_memory() {
        0 => u64::MAX,
        machine => system.cgroup_limits().map_or(machine, |limits| limits.total_memory),
    }
});

/// The bytes that a search may take by default: 2 GiB, or three quarters of a smaller machine.
pub fn default_max_memory() -> u64 {
    defaults(*MEMORY).0
}

/// The same for somebody's program, which runs beside us: 1 GiB, or half of a smaller machine.
pub fn default_program_memory() -> u64 {
    defaults(*MEMORY).1
}

fn defaults(available: u64) -> (u64, u64) {
    (Options::DEFAULT_MAX_MEMORY.min(available / 4 * 3), (available / 2).min(1 << 30))
}

/// Turns two deaths at a limit of the machine into ordinary exits. An abort then gives `code`.
#[cfg_attr(not(unix), allow(unused_variables))]
pub fn catch_resource_signals(code: u8) {
    #[cfg(unix)]
    {
        use std::sync::Arc;
        use std::sync::atomic::AtomicBool;

        use signal_hook::consts::{SIGABRT, SIGXFSZ};

        let always = Arc::new(AtomicBool::new(true));
        // A write past `ulimit -f` then fails like any other.
        _ = signal_hook::flag::register(SIGXFSZ, Arc::clone(&always));
        // Searches ask for their memory beforehand. If some other allocation fails, Rust says so and aborts.
        _ = signal_hook::flag::register_conditional_shutdown(SIGABRT, code.into(), always);
    }
}

#[test]
fn the_default_memory_fits_a_small_machine() {
    assert_eq!(defaults(256 << 20), (192 << 20, 128 << 20));
    assert_eq!(defaults(64 << 30), (2 << 30, 1 << 30));
}
