//! Times every workload on every kernel, and Focus perft beside the plain model.

#[path = "../../crates/boardgames-core/tests/focus/model.rs"]
mod focus_model;

use boardgames_ai::{Focus, Kernel, Notation, focus::Rules};
use boardgames_benches::workloads;
use criterion::{Criterion, SamplingMode, Throughput};
use std::{hint::black_box, time::Duration};

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for kernel in Kernel::available() {
        for workload in workloads(kernel) {
            time(&mut criterion, &format!("{}/{kernel}", workload.name), workload.run);
        }
    }
    let focus = Focus::new(Rules::TWO_PLAYERS);
    let model = focus_model::Model::parse(&focus.position_text());
    time(&mut criterion, "focus/perft/plain-model", || black_box(&model).perft(4));
    criterion.final_summary();
}

/// Times `work`, and reports as its throughput the count that it returns.
fn time(criterion: &mut Criterion, name: &str, work: impl Fn() -> u64) {
    let (group, variant) = name.rsplit_once('/').expect("a name has a group");
    let mut group = criterion.benchmark_group(group);
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(work()));
    group.bench_function(variant, |bencher| bencher.iter(&work));
    group.finish();
}
