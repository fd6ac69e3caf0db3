// Threads, a caught panic and a hash map.
use std::collections::HashMap;

#[inline(never)]
fn count_words(seed: u64) -> usize {
    let mut counts: HashMap<String, u64> = HashMap::new();
    for i in 0..2000 {
        *counts.entry(format!("w{}", i * seed % 97)).or_default() += 1;
    }
    counts.len()
}

fn main() {
    let threads: Vec<_> = (1..4).map(|seed| std::thread::spawn(move || count_words(seed))).collect();
    let total: usize = threads.into_iter().map(|thread| thread.join().unwrap()).sum();
    let caught = std::panic::catch_unwind(|| panic!("expected")).is_err();
    println!("{total} {caught}");
}
