// Makes as many boxes of 48 bytes as its argument says, with an allocator of its own. With
// `--cfg system` that one only passes the calls on.
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::UnsafeCell;

#[repr(align(64))]
struct Arena(UnsafeCell<[u8; 1 << 20]>, UnsafeCell<usize>);
unsafe impl Sync for Arena {}

unsafe impl GlobalAlloc for Arena {
    #[cfg_attr(outlined, inline(never))]
    #[cfg_attr(not(outlined), inline)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if cfg!(system) {
            return System.alloc(layout);
        }
        let start = *self.1.get();
        *self.1.get() = (start + layout.size() + 63) & !63;
        self.0.get().cast::<u8>().add(start)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if cfg!(system) {
            System.dealloc(block, layout);
        }
    }
}

#[global_allocator]
static ARENA: Arena = Arena(UnsafeCell::new([0; 1 << 20]), UnsafeCell::new(0));

#[inline(never)]
fn make_boxes(count: u64) {
    for i in 0..count {
        let boxed = Box::new([i; 6]);
        unsafe { std::ptr::read_volatile(&(&*boxed as *const [u64; 6])) };
    }
}

fn main() {
    make_boxes(std::env::args().nth(1).unwrap().parse().unwrap());
}
