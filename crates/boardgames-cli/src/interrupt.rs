//! Ctrl-C and its like, for commands that have something to put in order before they end.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The exit status of a command that a signal stopped, as shells give it for Ctrl-C.
pub(crate) const STATUS: u8 = 130;

pub(crate) struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// From now on, the signals that would end the process only leave a mark here.
    pub(crate) fn catch() -> io::Result<Interrupt> {
        let flag = Arc::new(AtomicBool::new(false));
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&flag))?;
        }
        Ok(Interrupt(flag))
    }

    pub(crate) fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
