//! Remakes `reports/timing/`: the optimized and naive solvers of each problem, over its sizes.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;

struct Problem {
    name: &'static str,
    largest_n: u64,
    /// Cases of drawn sizes, for the plot.
    drawn: u64,
    /// Cases at the largest size, for the tables.
    full: u64,
}

const PROBLEMS: [Problem; 3] = [
    Problem {
        name: "pirate",
        largest_n: 700,
        drawn: 360,
        full: 24,
    },
    Problem {
        name: "lights",
        largest_n: 100,
        drawn: 480,
        full: 24,
    },
    Problem {
        name: "commute",
        largest_n: 3000,
        drawn: 600,
        full: 36,
    },
];

#[derive(Deserialize)]
struct Row {
    generator: String,
    time_ms: f64,
    reference_ms: f64,
}

/// The times of some cases, in milliseconds.
#[derive(Default)]
struct Race {
    optimized: Vec<f64>,
    naive: Vec<f64>,
}

impl Race {
    fn add(&mut self, row: &Row) {
        self.optimized.push(row.time_ms);
        self.naive.push(row.reference_ms);
    }

    /// The median and the worst time of the optimized solver, then of the naive one.
    fn figures(&self) -> [f64; 4] {
        let [[a, b], [c, d]] = [&self.optimized, &self.naive].map(|times| {
            let mut times = times.clone();
            times.sort_by(f64::total_cmp);
            [times[(times.len() - 1) / 2], times[times.len() - 1]]
        });
        [a, b, c, d]
    }

    fn table_row(&self, label: &str) -> String {
        let speed_up = self.naive.iter().sum::<f64>() / self.optimized.iter().sum::<f64>();
        let times = self.figures().map(three_digits).join(" | ");
        format!("| {label} | {times} | {}× |\n", three_digits(speed_up))
    }
}

fn three_digits(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0]
        .iter()
        .filter(|&&bound| value < bound)
        .count();
    format!("{value:.decimals$}")
}

fn table_head(label: &str) -> String {
    format!(
        "| {label} | optimized, median | worst | naive, median | worst | speed-up |\n\
         |---|--:|--:|--:|--:|--:|\n"
    )
}

fn stress(folder: &Path, arguments: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stress"));
    let output = command
        .current_dir(folder)
        .env("STRESS_CONFIG_DIR", folder)
        .args(arguments.split(' '))
        .output()
        .unwrap();
    assert!(output.status.success(), "stress {arguments}: {output:?}");
}

fn main() {
    let out = Path::new(env!("CARGO_MANIFEST_DIR")).join("reports/timing");
    let scratch = TempDir::new().unwrap();
    let scratch = scratch.path();
    let mut files = Vec::new();
    let (mut overview, mut chapters) = (table_head("problem"), String::new());
    let mut csv = "problem,generator,n,cases,optimized_median_ms,optimized_worst_ms,\
                   naive_median_ms,naive_worst_ms\n"
        .to_owned();
    for Problem {
        name,
        largest_n,
        drawn,
        full,
    } in PROBLEMS
    {
        let [drawn, full] = [
            (format!("{}..{largest_n}", largest_n / 50), drawn),
            (largest_n.to_string(), full),
        ]
        .map(|(n, runs)| format!("-p {name} -n {n} --runs {runs} --seed 1 --jobs 1"));
        eprintln!("timing {name}");
        stress(scratch, &format!("{drawn} -o drawn --force"));
        stress(scratch, "report drawn --plots plots");
        stress(scratch, &format!("{full} -o full --force"));
        let plot = fs::read_to_string(scratch.join("plots/optimized.svg")).unwrap();
        files.push((format!("{name}.svg"), plot));

        let (mut all, mut generators) = (Race::default(), BTreeMap::<String, Race>::new());
        for row in csv::Reader::from_path(scratch.join("full/results.csv"))
            .unwrap()
            .deserialize()
        {
            let row: Row = row.unwrap();
            all.add(&row);
            generators
                .entry(row.generator.clone())
                .or_default()
                .add(&row);
        }
        overview += &all.table_row(&format!("[{name}](#{name}), n = {largest_n}"));
        chapters += &format!(
            "\n## {name}\n\n![{name}: CPU time against n]({name}.svg)\n\n\
             At n = {largest_n}, in milliseconds:\n\n{}",
            table_head("generator")
        );
        for (generator, race) in &generators {
            chapters += &race.table_row(&format!("`{generator}`"));
            let times = race.figures().map(|time| format!("{time:.3}")).join(",");
            csv += &format!(
                "{name},{generator},{largest_n},{},{times}\n",
                race.naive.len()
            );
        }
        chapters +=
            &format!("\n```sh\nstress {drawn}   # the plot\nstress {full}   # the table\n```\n");
    }
    let record = fs::read_to_string(scratch.join("full/run.json")).unwrap();
    let page = opening(&serde_json::from_str(&record).unwrap(), &overview) + &chapters;
    // Nothing is replaced until everything has been measured.
    files.extend([
        ("README.md".to_owned(), page),
        ("timing.csv".to_owned(), csv),
    ]);
    fs::create_dir_all(&out).unwrap();
    files
        .iter()
        .for_each(|(name, content)| fs::write(out.join(name), content).unwrap());
    print!("{overview}");
}

fn opening(record: &Value, overview: &str) -> String {
    let text = |pointer| {
        record
            .pointer(pointer)
            .and_then(Value::as_str)
            .unwrap_or("unknown")
    };
    format!(
        "# Timing of the built-in solvers\n\n\
         CPU time in milliseconds at each problem's largest size, over all its generators. The two \
         solvers agreed on every case. Speed-up is the naive solver's total time over the optimized \
         one's.\n\n{overview}\n\
         Measured on {} with stress {}, one case at a time, on {} ({} cores, {} {}). \
         `cargo bench --bench timing` remakes this page, its plots and [timing.csv](timing.csv).\n\n\
         In the plots, a dot is a case and a line is [fitted](../../docs/reports.md#growth) through \
         the medians of all generators together, so the worst generator may grow faster.\n",
        text("/started").split('T').next().unwrap_or_default(),
        text("/version"),
        text("/machine/cpu"),
        record["machine"]["cores"],
        text("/machine/os"),
        text("/machine/arch"),
    )
}
