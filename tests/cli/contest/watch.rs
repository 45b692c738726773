//! `--watch`

use std::fs::{self, File};
use std::process::Child;

use super::WRONG_FROM_50;
use crate::support::*;

struct Watch<'a> {
    place: &'a Place,
    child: Child,
    /// How much of its output has been looked at.
    seen: usize,
}

impl<'a> Watch<'a> {
    fn start(place: &'a Place, arguments: &str) -> Self {
        let log = File::create(place.path("../log")).unwrap();
        let mut command = place.command(&format!("--watch {arguments}"));
        command.stdout(log.try_clone().unwrap()).stderr(log);
        let child = command.spawn().unwrap();
        Self {
            place,
            child,
            seen: 0,
        }
    }

    #[track_caller]
    fn says(&mut self, text: &str) -> &mut Self {
        let find = || self.place.read("../log")[self.seen..].find(text);
        println!("waiting for `{text}`");
        wait_until(|| find().is_some());
        self.seen += find().unwrap() + text.len();
        self
    }

    /// Saves a script as many editors do: under another name, which is then changed.
    fn save(&mut self, name: &str, body: &str) -> &mut Self {
        self.place.script("draft", body);
        fs::rename(self.place.path("draft"), self.place.path(name)).unwrap();
        self
    }

    fn end(mut self) {
        signal("INT", self.child.id());
        assert_eq!(self.child.wait().unwrap().code(), Some(130));
        assert_eq!(self.place.litter(), [""; 0]);
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        println!("{}", self.place.read("../log"));
    }
}

#[test]
fn each_save_starts_a_search_and_no_mistake_ends_the_watch() {
    let place = Place::with_sum_problem();
    let problem = place.read("stress.toml")
        + "\n[languages.shell]\nextensions = ['sh']\nbuild = 'sh -n {source}'\nrun = 'sh {source}'";
    place.write("stress.toml", &problem);
    let mut watch = Watch::start(&place, "sol.sh sum --for 1h");
    watch.says("sol.sh: no such file").says("watching");
    watch.save("sol.sh", WRONG_FROM_50).says("sol.sh changed");
    watch
        .says("FAILED")
        .says("watching sol.sh, sum, stress.toml");
    watch.save("sol.sh", "(").says("CE sol.sh").says("watching");
    place.write("stress.toml", "input = ");
    watch.says("stress.toml:1:").says("watching");
    place.write("stress.toml", &problem);
    watch.says("CE sol.sh").says("watching");
    // This search would take an hour.
    watch.save("sol.sh", "$HERE/sum").says("now passes");
    watch
        .save("sol.sh", WRONG_FROM_50)
        .says("still fails")
        .says("watching");
    watch.end();
    assert_eq!(place.list("reports"), ["work-sol-latest"]);
    assert!(!place.read("../log").contains("INTERRUPTED"));
}

#[test]
fn a_watch_replaces_only_its_own_run() {
    let place = Place::with_sum_problem();
    place.run("sum sum --runs 1 --out old").exits(0);
    let ran = place.run("--watch sum sum --out old");
    ran.exits(2).warns("holds another run");
    let ran = place.run("--watch -p lights");
    ran.exits(2).warns("no file to watch");

    place.script("sol", "$HERE/sum");
    let mut watch = Watch::start(
        &place,
        "sol sum --runs 2 -g largest --shrink-time 0 --out new",
    );
    watch.says("PASSED").says("watching");
    watch.save("sol", "echo 0").says("FAILED").says("watching");
    watch.end();
    assert_eq!(
        column(&place.rows("new/results.csv"), "verdict"),
        ["WA", "WA"]
    );
}
