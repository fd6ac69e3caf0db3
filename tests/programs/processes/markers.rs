// The regions of markers.c, with a value that has to outlive the requests.
mod cgprof;

fn main() {
    let _region = cgprof::Region::new("whole run");
    let answer = cgprof::measure("closure", || 41 + std::env::args().count());
    cgprof::begin("after");
    cgprof::end("after");
    println!("{}", answer);
}
