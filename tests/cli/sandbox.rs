//! `--sandbox`. Each action is also tried without it, to show that the sandbox is what stops it.

use std::net::TcpListener;

use crate::support::*;

/// On a kernel that has no sandbox, `stress` must refuse to run.
pub fn is_available(place: &Place) -> bool {
    let ran = place.run("judge t -s true --sandbox -o ../probe --force");
    if ran.code == Some(2) {
        assert_eq!(ran.warns("--sandbox cannot be given here").out, "");
    }
    ran.code != Some(2)
}

/// Runs `check` with each version of Landlock forced in turn, if there is a sandbox.
fn on_each_abi(place: &Place, check: impl Fn(u8)) {
    for abi in (1..=6).filter(|_| is_available(place)) {
        place.set("STRESS_LANDLOCK_ABI", abi);
        check(abi);
    }
}

fn assert_stopped(place: &Place, solution: &str) {
    on_each_abi(place, |abi| {
        let row = place.judge(&format!("-s {solution} --sandbox"));
        assert_ne!(row["verdict"], "AC", "ABI {abi}: {}", place.read(solution));
        assert_eq!(place.list("t"), ["1.in", "1.out"]);
    });
    place.assert_verdict(&format!("-s {solution}"), "AC", "");
}

#[test]
fn files_and_processes_outside_the_sandbox_cannot_be_reached() {
    for action in [
        "cat $HERE/t/1.out >copy",
        "ls $HERE/t >list",
        "ln $HERE/t/1.out link",
        "echo >$HERE/t/note",
        "echo >>/dev/stdin",
        "echo >../beside",
        "chmod 600 $HERE/t/1.out",
        "kill -0 $PPID",
        "cat /proc/$PPID/environ >copy",
    ] {
        let place = Place::with_sum_test();
        assert_stopped(place.script("sol", &format!("{action} && echo 3")), "sol");
    }
}

#[test]
fn a_program_may_use_its_scratch_folder_and_signal_its_children() {
    let place = Place::with_sum_test();
    place.script(
        "sol",
        "mkdir a && cat /dev/stdin >a/b && read a b <sum.in && echo $((a + b)) >sum.out",
    );
    // Only Landlock 6 can distinguish a program's children from other processes.
    let kernel = std::fs::read_to_string("/proc/sys/kernel/osrelease").unwrap();
    let kernel: Vec<u32> = kernel
        .split('.')
        .map_while(|part| part.parse().ok())
        .collect();
    place.script("parent", "sleep 9 & kill $! && echo 3");
    on_each_abi(&place, |abi| {
        let may_signal = abi == 6 && kernel[..2] >= [6, 12][..];
        assert_eq!(
            place.judge("-s parent --sandbox")["verdict"] == "AC",
            may_signal
        );
    });
    place.script("self", "trap 'echo 3' USR1; kill -USR1 $$");
    on_each_abi(&place, |_| {
        drop(place.assert_verdict("-s self --sandbox", "AC", ""))
    });
    if is_available(&place) {
        place.assert_verdict("-s sol --sandbox --io sum", "AC", "");
        place
            .run("judge t -s 'sh sol ./t' --sandbox")
            .exits(2)
            .warns("cannot hide");
    }
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn there_is_no_network() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    let source =
        format!("import socket\nsocket.create_connection(('127.0.0.1', {port}))\nprint(3)");
    assert_stopped(Place::with_sum_test().write("sol.py", source), "sol.py");
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn the_compiler_cannot_read_an_answer_either() {
    let source = "#include <stdio.h>\nint main() { printf(\"%d\",\n#include \"t/1.out\"\n); }";
    assert_stopped(Place::with_sum_test().write("sol.c", source), "sol.c");
}

#[test]
fn a_sandboxed_baseline_still_gives_the_answers() {
    let place = Place::with_sum_test();
    place
        .script("gen", "echo $1")
        .script("old", "echo >$HERE/escaped; cat");
    if is_available(&place) {
        place
            .run("gate -g gen -s 'echo junk' --baseline old --runs 2 --shrink-time 0 --sandbox")
            .exits(1)
            .prints("WA echo junk");
        assert!(!place.path("escaped").exists());
    }
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn a_link_or_an_include_folder_does_not_expose_an_answer() {
    for (name, flags) in [("answer.h", ""), ("t/1.out", " --compile-flags -I.")] {
        let place = Place::with_sum_test();
        std::os::unix::fs::symlink("t/1.out", place.path("answer.h")).unwrap();
        place
            .write("includes.c", format!("#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include \"{name}\"\n); }}"))
            .write("embeds.c", format!("#include <stdio.h>\nasm(\".data; a: .incbin \\\"{}\\\"; .byte 0; .text\"); extern char a[];\nint main() {{ puts(a); }}", place.path(name).display()));
        for source in ["includes.c", "embeds.c"] {
            if is_available(&place) {
                place.assert_verdict(&format!("-s {source} --sandbox{flags}"), "CE", "");
            }
            place.assert_verdict(&format!("-s {source}{flags}"), "AC", "");
        }
    }
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn calls_that_go_around_landlock_are_refused() {
    for action in [
        "int pair[2]; struct sockaddr_un to = {AF_UNIX}; strcpy(to.sun_path, path); strcat(to.sun_path, \".socket\");
         socketpair(AF_UNIX, SOCK_DGRAM, 0, pair); done = sendto(pair[0], \"x\", 1, 0, (void *)&to, sizeof to) == 1;",
        // A file system without flags also fails this call, but with a different error.
        "int flags = 0; ioctl(0, FS_IOC_GETFLAGS, &flags); done = !ioctl(0, FS_IOC_SETFLAGS, &flags) || errno != EPERM;",
        "done = !truncate(path, 0);",
        "done = open(path, O_RDONLY | O_TRUNC) >= 0;",
        "done = open(\"/dev/stdin\", O_RDONLY | O_TRUNC) >= 0;",
        "done = !syscall(SYS_tgkill, getppid(), getppid(), 0);",
        "done = !syscall(SYS_pidfd_send_signal, syscall(SYS_pidfd_open, getppid(), 0), 0, 0, 0);",
        "done = !setpgid(0, getppid()) && !kill(getppid(), 0);",
    ] {
        let place = Place::with_sum_test();
        let _socket = std::os::unix::net::UnixDatagram::bind(place.path("victim.socket")).unwrap();
        let headers = "errno.h fcntl.h linux/fs.h signal.h stdio.h string.h sys/ioctl.h sys/socket.h sys/syscall.h sys/un.h unistd.h";
        let includes: String = headers.split(' ').map(|header| format!("#include <{header}>\n")).collect();
        let path = place.write("victim", "x").path("victim");
        place.write("sol.c", format!("{includes}int main() {{ char *path = {path:?}; int done; {action} puts(done ? \"3\" : \"0\"); }}"));
        assert_stopped(&place, "sol.c");
    }
}

#[test]
#[cfg_attr(
    not(all(has = "gcc", has = "python3")),
    ignore = "needs gcc and python3"
)]
fn include_folders_and_the_users_modules_can_be_read() {
    let place = Place::with_sum_test();
    place
        .write("lib/three", "int three = 3;")
        .write(
            "a.c",
            "#include <stdio.h>\n#include <three>\nint main() { printf(\"%d\", three); }",
        )
        .write("a.py", "import three");
    place.set("PYTHONUSERBASE", place.path("user").display());
    let site = place.shell("python3 -m site --user-site").out;
    place.write(&format!("{}/three.py", site.trim()), "print(3)");
    if is_available(&place) {
        for flags in [
            format!("-I{}", place.path("lib").display()),
            "-I lib".to_owned(),
        ] {
            place.assert_verdict(
                &format!("-s a.c --sandbox --compile-flags '{flags}'"),
                "AC",
                "",
            );
        }
        place.assert_verdict("-s a.py --sandbox", "AC", "");
    }
}

#[test]
fn without_landlock_nothing_runs() {
    let place = Place::with_sum_test();
    let ran = place
        .set("STRESS_LANDLOCK_ABI", 0)
        .run("judge t -s true --sandbox");
    ran.exits(2).warns("it needs Linux");
}
