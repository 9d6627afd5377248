//! The kernel tests without `std`, for WebAssembly in Node and for AVX-512 in Bochs.
//!
//! The host calls `check`, and supplies `put_byte` and `halt`.

#![no_std]

#[path = "../../../crates/boardgames-core/tests/reversi/agreement.rs"]
mod agreement;
#[cfg(target_arch = "x86_64")]
mod bochs;
mod heap;
#[path = "../../../crates/boardgames-ai/src/reversi/solver/last_four/mod.rs"]
mod last_four;

use boardgames_core::{Focus, Game, Kernel};
use core::fmt::{self, Write};

#[cfg_attr(target_family = "wasm", link(wasm_import_module = "host"))]
unsafe extern "C" {
    safe fn put_byte(byte: u32);
    safe fn halt() -> !;
}

struct Console;

impl Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().for_each(|byte| put_byte(byte.into()));
        Ok(())
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn check() {
    let kernel = Kernel::best();
    agreement::assert_counts(kernel, 1..=10);
    agreement::assert_moves_agree(kernel, 10_000);
    agreement::assert_batches_agree(kernel, 15, 300_000);
    agreement::assert_playouts_agree(kernel);
    agreement::assert_vectors_agree(kernel);
    assert_eq!(Focus::default().with_kernel(kernel).perft(3), 299_912);
    last_four::agreement::assert_last_four_agrees(kernel, 5000);
    let _ = writeln!(Console, "{kernel} passed");
}

#[panic_handler]
fn panic(failure: &core::panic::PanicInfo) -> ! {
    let _ = writeln!(Console, "{failure}");
    halt()
}
