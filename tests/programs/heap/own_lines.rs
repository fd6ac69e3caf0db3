// Allocates through the standard library. A comment "bytes: N" gives all that its line allocates.
use std::collections::HashMap;
use std::hint::black_box;

#[inline(never)]
fn tables() {
    let mut numbers: Vec<u64> = Vec::with_capacity(500); // bytes: 4000
    numbers.resize(500, 1);
    numbers.reserve_exact(250); // bytes: 6000
    let mut squares = HashMap::new();
    for i in 0..1000u64 {
        squares.insert(i, i * i); // grows a table
    }
    black_box((&numbers, &squares));
}

fn main() {
    tables();
    (0..10).for_each(|i| {
        let text = "ab".repeat(black_box(50)); // bytes: 1000
        black_box((i, &text));
    });
}
