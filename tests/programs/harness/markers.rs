// Regions whose cost is known: spin(n) runs 2n instructions. The variable LOOP scales "inner".
mod cgprof;

#[inline(always)]
fn spin(rounds: u64) {
    unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::asm!("2: dec {0}", "jnz 2b", inout(reg) rounds => _);
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!("2: subs {0}, {0}, #1", "b.ne 2b", inout(reg) rounds => _);
    }
}

fn main() {
    let scale = std::env::var("LOOP").map_or(1, |text| text.parse().unwrap());
    {
        let _region = cgprof::Region::new("outer *");
        spin(100_000);
        cgprof::measure("inner", || spin(200_000 * scale));
    }
    spin(1_000_000 * scale);
    cgprof::begin(&"ended later"[..5]);
    spin(50_000);
    cgprof::end("ended");
    let unwound = std::panic::catch_unwind(|| {
        cgprof::measure("unwound", || std::panic::resume_unwind(Box::new(())))
    });
    spin(1_000_000);
    println!("{}", unwound.is_err());
}
