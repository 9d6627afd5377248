//! The kernel tests without `std`, for WebAssembly in Node and for AVX-512 in Bochs.
//!
//! The host calls `check`, and supplies `put_byte` and `halt`.

#![no_std]

#[path = "../../../crates/boardgames-core/tests/reversi/agreement.rs"]
mod agreement;
mod heap;

use boardgames_core::Kernel;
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
    agreement::assert_layers_agree(kernel);
    let _ = writeln!(Console, "{kernel} passed");
}

#[panic_handler]
fn panic(failure: &core::panic::PanicInfo) -> ! {
    let _ = writeln!(Console, "{failure}");
    halt()
}
