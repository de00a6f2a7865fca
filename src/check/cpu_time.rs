//! The CPU time of a running solver, with the processes that it has started.

use std::fs;
use std::process::Command;
use std::time::Duration;

/// What the process group has used so far, if the system tells.
pub fn of_group(group: u32) -> Option<Duration> {
    let group = group.to_string();
    let seconds = from_proc(&group).or_else(|| from_ps(&group))?;
    Duration::try_from_secs_f64(seconds).ok()
}

/// Linux has a line for each process: `7 (name) S 1 7 …`. Counted from 0 behind the name, field 2 is
/// the group, and 11 to 14 are the ticks of the process and of the children that it has waited for.
fn from_proc(group: &str) -> Option<f64> {
    let ticks = fs::read_dir("/proc").ok()?.flatten().filter_map(|process| {
        let line = fs::read(process.path().join("stat")).ok()?;
        let line = String::from_utf8_lossy(&line);
        let fields = Vec::from_iter(line.rsplit_once(')')?.1.split_whitespace());
        let times = fields.get(11..=14).filter(|_| fields[2] == group)?;
        times.iter().map(|ticks| ticks.parse::<f64>().ok()).sum::<Option<f64>>()
    });
    Some(ticks.reduce(|sum, ticks| sum + ticks)? / rustix::param::clock_ticks_per_second() as f64)
}

/// For macOS and the BSDs, which have no such files.
fn from_ps(group: &str) -> Option<f64> {
    let listed = Command::new("ps").args(["-A", "-o", "pgid=", "-o", "time="]).output().ok()?;
    listed_seconds(&String::from_utf8_lossy(&listed.stdout), group)
}

/// Each line is a group and a time, such as `7 1:02.50` for 62.5 seconds.
fn listed_seconds(listed: &str, group: &str) -> Option<f64> {
    let times = listed.lines().filter_map(|line| {
        let (_, time) = line.trim().split_once(' ').filter(|(found, _)| *found == group)?;
        time.trim()
            .split(':')
            .try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))
    });
    times.reduce(|sum, time| sum + time)
}

#[test]
fn the_times_that_ps_lists_for_a_group_are_added() {
    let listed = "    7   1:02.50\n   77   0:09.00\n    7 00:00:03\n";
    assert_eq!([listed_seconds(listed, "7"), listed_seconds(listed, "8")], [Some(65.5), None]);
}
