//! Landlock guards files and signals, and a seccomp filter refuses the calls that Landlock does not see.
//!
//! Both bind only the calling thread and what it starts. So a program is started from a thread that
//! has restricted itself, which takes no `unsafe`, no helper process and no root.

use std::error::Error;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::LazyLock;
use std::{io, thread};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope, path_beneath_rules,
};
use seccompiler::{
    SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

use super::rights::{CONNECT, Role, SIGNAL, WRITE};

/// An older kernel enforces what it knows of this.
const VERSION: ABI = ABI::V9;

/// The calls that change a file's mode, owner, times or attributes. A filter cannot see which file
/// is meant, and libraries make these calls on their own files, so they succeed and do nothing.
const FILE_CHANGES: &[libc::c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    // fchmodat2, setxattrat and removexattrat, which `libc` does not name on every processor.
    452,
    463,
    466,
];
#[cfg(target_arch = "x86_64")]
const OLD_FILE_CHANGES: &[libc::c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLD_FILE_CHANGES: &[libc::c_long] = &[];

/// What this kernel can do.
struct Support {
    files: bool,
    signals: bool,
    /// Whether Landlock can keep a program to the Unix sockets in its own folder.
    unix_sockets: bool,
    filters: bool,
}

static SUPPORT: LazyLock<Support> = LazyLock::new(|| {
    let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    Support {
        files: strict().handle_access(AccessFs::WriteFile).is_ok(),
        signals: strict().scope(Scope::Signal).is_ok(),
        unix_sockets: strict().handle_access(AccessFs::ResolveUnix).is_ok(),
        // With no thread to try it on, each start fails rather than go unfiltered.
        filters: on_a_thread(|| Ok(filter_calls(Role::Program, false).is_ok())).unwrap_or(true),
    }
});

/// What this system cannot keep a program from doing.
pub fn gaps() -> Vec<&'static str> {
    let guards = [(SUPPORT.files, WRITE), (SUPPORT.filters, CONNECT), (SUPPORT.signals, SIGNAL)];
    guards.into_iter().filter(|&(is_there, _)| !is_there).map(|(_, gap)| gap).collect()
}

pub fn spawn(command: &mut Command, folder: &Path, role: Role) -> io::Result<Child> {
    let support = &*SUPPORT;
    let refusal = |error| io::Error::other(format!("it could not be confined: {error}"));
    on_a_thread(|| {
        if support.files {
            restrict_files_and_signals(folder).map_err(refusal)?;
        }
        if support.filters {
            filter_calls(role, support.unix_sockets).map_err(refusal)?;
        }
        command.spawn()
    })
}

fn on_a_thread<T: Send>(work: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(1 << 20).spawn_scoped(scope, work)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn restrict_files_and_signals(folder: &Path) -> Result<(), Box<dyn Error>> {
    let writing = AccessFs::from_write(VERSION);
    // Through a device file, root could write to the disk itself.
    let in_folder = writing & !(AccessFs::MakeBlock | AccessFs::MakeChar | AccessFs::IoctlDev);
    // Semaphores are files in /dev/shm, and Python's `multiprocessing` needs them.
    let semaphores =
        AccessFs::MakeReg | AccessFs::WriteFile | AccessFs::Truncate | AccessFs::RemoveFile;
    Ruleset::default()
        .handle_access(writing)?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules([folder], in_folder))?
        .add_rules(path_beneath_rules(["/dev/null", "/dev/shm"], semaphores))?
        .restrict_self()?;
    Ok(())
}

fn filter_calls(role: Role, allows_unix_sockets: bool) -> Result<(), Box<dyn Error>> {
    let unless_first_is = |value: u64| {
        let other = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Ne, value)?;
        SeccompRule::new(vec![other]).map(|rule| vec![rule])
    };
    let always = Vec::new;
    let sockets =
        if allows_unix_sockets { unless_first_is(libc::AF_UNIX as u64)? } else { always() };
    let refused = [
        (libc::SYS_socket, sockets),
        // It can open sockets too.
        (libc::SYS_io_uring_setup, always()),
        // Lowering another process's limits would end it.
        (libc::SYS_prlimit64, unless_first_is(0)?),
        // Landlock sees this only from Linux 6.2.
        (libc::SYS_truncate, always()),
    ];
    answer_with(libc::EACCES, refused)?;
    if role == Role::Program {
        answer_with(0, FILE_CHANGES.iter().chain(OLD_FILE_CHANGES).map(|&call| (call, always())))?;
    }
    Ok(())
}

/// From now on these calls return `errno` at once. One with no rules always does.
fn answer_with(
    errno: i32,
    calls: impl IntoIterator<Item = (libc::c_long, Vec<SeccompRule>)>,
) -> Result<(), Box<dyn Error>> {
    #[allow(clippy::useless_conversion, reason = "a call's number has 32 bits on some processors")]
    let calls = calls.into_iter().map(|(call, rules)| (call.into(), rules)).collect();
    let (answer, processor) = (SeccompAction::Errno(errno as u32), std::env::consts::ARCH);
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, answer, processor.try_into()?)?;
    Ok(seccompiler::apply_filter(&seccompiler::BpfProgram::try_from(filter)?)?)
}
