//! Workers that take numbers from one bounded channel and answer on another.
use std::collections::HashMap;
use std::sync::{mpsc, Arc, Mutex};
use std::thread;
use std::time::Duration;

/// Keeps the sum a loop. Debian 12's Rust has no `black_box`.
fn opaque(value: u64) -> u64 {
    // SAFETY: it reads a local variable.
    unsafe { std::ptr::read_volatile(&value) }
}

fn main() {
    let repeats: u64 = std::env::args().nth(1).map_or(1, |text| text.parse().unwrap());
    let (jobs, queue) = mpsc::sync_channel::<u64>(4);
    let (answers, results) = mpsc::channel::<(u64, u64)>();
    let queue = Arc::new(Mutex::new(queue));
    for worker in 0..3 {
        let (queue, answers) = (Arc::clone(&queue), answers.clone());
        thread::spawn(move || loop {
            let job = match queue.lock().unwrap().recv() {
                Ok(job) => job,
                Err(_) => break,
            };
            answers.send((worker, (0..job).map(opaque).sum())).unwrap();
        });
    }
    drop(answers);
    thread::spawn(move || (0..1000 * repeats).for_each(|job| jobs.send(job % 1000).unwrap()));
    let mut by_worker = HashMap::<u64, u64>::new();
    while let Ok((worker, sum)) = results.recv_timeout(Duration::from_secs(60)) {
        *by_worker.entry(worker).or_default() += sum;
    }
    println!("sum {}\n{:?}", by_worker.values().sum::<u64>(), by_worker);
}
