//! Runs one workload once, for `.ci/instructions` to count.

use boardgames_benches::{Workload, workloads};
use std::{env, error::Error};

fn main() -> Result<(), Box<dyn Error>> {
    let name = env::args().nth(1).ok_or("usage: workload GAME/WORK/KERNEL")?;
    let (work, kernel) = name.rsplit_once('/').ok_or("the name has no kernel")?;
    let found = workloads(kernel.parse()?).into_iter().find(|workload| workload.name == work);
    println!("{}", counted(&found.ok_or("no such workload")?));
    Ok(())
}

/// Callgrind finds this function by its name, and counts nothing outside it.
#[inline(never)]
fn counted(workload: &Workload) -> u64 {
    std::hint::black_box((workload.run)())
}
