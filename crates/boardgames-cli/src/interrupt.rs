//! Ctrl-C, a hang-up and their like, for commands that must put something in order before they end.

use signal_hook::{consts::TERM_SIGNALS, flag, low_level::emulate_default_handler};
use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

/// The exit status of a command that a signal stopped, as shells give it for Ctrl-C.
pub(crate) const STATUS: u8 = 130;

struct Handlers {
    /// Whether a signal ends the process at once, as it would with no handler.
    is_fatal: Arc<AtomicBool>,
    /// The last signal that came, or 0.
    signal: Arc<AtomicUsize>,
}

static HANDLERS: LazyLock<io::Result<Handlers>> = LazyLock::new(|| {
    let handlers = Handlers { is_fatal: Arc::new(true.into()), signal: Arc::default() };
    for signal in fatal_signals() {
        flag::register_usize(signal, Arc::clone(&handlers.signal), signal as usize)?;
        flag::register_conditional_default(signal, Arc::clone(&handlers.is_fatal))?;
    }
    Ok(handlers)
});

fn handlers() -> io::Result<&'static Handlers> {
    HANDLERS.as_ref().map_err(|error| io::Error::new(error.kind(), error.to_string()))
}

/// Leaves out those that we were started to ignore, as by `nohup`.
#[cfg(unix)]
#[allow(unsafe_code)]
fn fatal_signals() -> impl Iterator<Item = c_int> {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only writes to it.
    let is_ignored = |signal| unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    };
    TERM_SIGNALS.iter().copied().chain([libc::SIGHUP]).filter(move |&signal| !is_ignored(signal))
}

#[cfg(not(unix))]
fn fatal_signals() -> impl Iterator<Item = c_int> {
    TERM_SIGNALS.iter().copied()
}

pub(crate) struct Interrupt(&'static Handlers);

impl Interrupt {
    /// From now on, the signals that would end the process only leave a mark here.
    pub(crate) fn catch() -> io::Result<Interrupt> {
        let handlers = handlers()?;
        handlers.is_fatal.store(false, SeqCst);
        // A script's background jobs start with Ctrl-C ignored, yet it may send them one.
        for &signal in TERM_SIGNALS {
            flag::register_usize(signal, Arc::clone(&handlers.signal), signal as usize)?;
        }
        Ok(Interrupt(handlers))
    }

    pub(crate) fn has_come(&self) -> bool {
        self.0.signal.load(SeqCst) != 0
    }
}

/// Does `work` to its end. A signal that comes meanwhile takes effect afterwards.
pub(crate) fn deferred<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let handlers = handlers()?;
    let was_fatal = handlers.is_fatal.swap(false, SeqCst);
    let done = work();
    handlers.is_fatal.store(was_fatal, SeqCst);
    match handlers.signal.load(SeqCst) {
        signal if was_fatal && signal != 0 => emulate_default_handler(signal as c_int).and(done),
        _ => done,
    }
}

/// Does `work`, which may wait for ever. A signal that comes meanwhile ends the process.
pub(crate) fn abandonable<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let handlers = handlers()?;
    let was_fatal = handlers.is_fatal.swap(true, SeqCst);
    let done = work();
    handlers.is_fatal.store(was_fatal, SeqCst);
    done
}
