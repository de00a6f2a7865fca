use super::*;

const GO_ON: Result<ControlFlow<()>> = Ok(ControlFlow::Continue(()));

fn four_threads() -> Context<'static> {
    Context { threads: Some(4), ..Context::default() }
}

/// Sends more pieces than a channel holds, and takes longer the earlier it is among ten.
fn uneven(jobs: &mut usize, number: usize, job: &Job<(usize, usize)>) {
    *jobs += 1;
    std::thread::sleep(Duration::from_micros(100 * (9 - number as u64 % 10)));
    (0..2 * PIECES_PER_JOB).for_each(|piece| job.send((number, piece), 0));
}

#[test]
fn pieces_come_in_order_and_every_job_runs_once() {
    let mut pieces = Vec::new();
    let states = in_order(&four_threads(), 0..100, uneven, |piece| {
        pieces.push(piece);
        GO_ON
    });
    assert!(pieces.is_sorted() && pieces.len() == 100 * 2 * PIECES_PER_JOB);
    assert_eq!(states.unwrap().iter().sum::<usize>(), 100);
}

#[test]
fn a_stop_or_an_error_ends_an_endless_input() {
    for fails in [false, true] {
        let mut last = None;
        let result = in_order(&four_threads(), 0.., uneven, |piece| match *last.insert(piece) {
            (7, 3) if fails => Err(Error::options("full")),
            (7, 3) => Ok(ControlFlow::Break(())),
            _ => GO_ON,
        });
        assert_eq!((last, result.is_err()), (Some((7, 3)), fails));
    }
}

#[test]
fn a_panic_in_a_worker_is_passed_on_and_nothing_after_it() {
    let work = |_: &mut (), number: usize, job: &Job<usize>| {
        assert!(number != 5, "five");
        job.turn.wait();
        job.send(number, 0);
    };
    let mut seen = Vec::new();
    let run = AssertUnwindSafe(|| {
        in_order(&four_threads(), 0.., work, |number| {
            seen.push(number);
            GO_ON
        })
    });
    let cause = panic::catch_unwind(run).unwrap_err();
    assert_eq!(cause.downcast_ref::<&str>(), Some(&"five"));
    assert!([0, 1, 2, 3, 4].starts_with(&seen), "{seen:?}");
}
