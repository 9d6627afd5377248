use crate::json;

#[test]
fn bench_times_many_games_at_once() {
    let bench = json("bench reversi-env focus-env reversi-selfplay --time 2ms --threads 2");
    let rows = [("reversi-env", "steps"), ("focus-env", "steps"), ("reversi-selfplay", "leaves")];
    for (index, (name, unit)) in rows.into_iter().enumerate() {
        let row = &bench["results"][index];
        assert_eq!([&row["name"], &row["unit"]], [name, unit]);
        assert!(row["per_second"].as_f64().unwrap() > 0.0);
    }
}
