//! Named regions for cgprof, for Rust. Copy this file into a crate, and declare `mod cgprof;`.
//!
//! ```ignore
//! let tree = cgprof::measure("parse", || parse(input));
//!
//! let _region = cgprof::Region::new("render"); // lasts to the end of the scope
//! ```
//!
//! Regions nest, and each belongs to the thread that begins it and to threads started inside it.
//! Outside Valgrind a marker copies its name and has no effect; it never allocates. On other
//! processors it is no code at all. It needs Rust 1.59, and works without `std`.
//!
//! SPDX-License-Identifier: 0BSD
//! Unlike the rest of cgprof, this file may be used, copied, changed and distributed for any
//! purpose, without conditions and without warranty.
#![allow(dead_code)]

#[allow(unused_extern_crates)] // edition 2015 needs it
extern crate core;

const REQUEST_BEGIN: usize = 0x4350_0000;
const REQUEST_END: usize = 0x4350_0001;

/// The tool reads no more of a name than this many bytes.
const MAX_NAME: usize = 255;

/// A name as the tool reads it, with a zero at its end.
struct Name([u8; MAX_NAME + 1]);

impl Name {
    #[inline(always)]
    fn new(text: &str) -> Name {
        let mut name = Name([0; MAX_NAME + 1]);
        let length = text.len().min(MAX_NAME);
        name.0[..length].copy_from_slice(&text.as_bytes()[..length]);
        name
    }
}

#[cfg(all(target_arch = "x86_64", target_pointer_width = "64"))]
#[inline(always)]
fn request(code: usize, name: &Name) {
    let request = [code, name.0.as_ptr() as usize, 0, 0, 0, 0];
    // SAFETY: the rotations add up to 128 bits and the exchange is with itself, so only the flags
    // change. Valgrind takes them for a request, reads the two arrays, and answers in rdx.
    unsafe {
        self::core::arch::asm!(
            "rol rdi, 3",
            "rol rdi, 13",
            "rol rdi, 61",
            "rol rdi, 51",
            "xchg rbx, rbx",
            in("rax") request.as_ptr(),
            inout("rdx") 0usize => _,
            options(nostack),
        );
    }
}

#[cfg(all(target_arch = "aarch64", target_pointer_width = "64"))]
#[inline(always)]
fn request(code: usize, name: &Name) {
    let request = [code, name.0.as_ptr() as usize, 0, 0, 0, 0];
    // SAFETY: as above, and not even the flags change. Valgrind answers in x3.
    unsafe {
        self::core::arch::asm!(
            "ror x12, x12, #3",
            "ror x12, x12, #13",
            "ror x12, x12, #51",
            "ror x12, x12, #61",
            "orr x10, x10, x10",
            in("x4") request.as_ptr(),
            out("x3") _,
            options(nostack, preserves_flags),
        );
    }
}

#[cfg(not(all(
    any(target_arch = "x86_64", target_arch = "aarch64"),
    target_pointer_width = "64"
)))]
#[inline(always)]
fn request(_code: usize, _name: &Name) {}

/// Begins a region, which `end` with the same name ends.
#[inline(always)]
pub fn begin(name: &str) {
    request(REQUEST_BEGIN, &Name::new(name));
}

/// Ends a region, and those left open inside it. Copying the name counts as part of the region.
#[inline(always)]
pub fn end(name: &str) {
    request(REQUEST_END, &Name::new(name));
}

/// A region that ends when it is dropped, also by a panic. It stays in its thread.
#[must_use = "the region ends when this is dropped"]
pub struct Region {
    name: Name,
    in_one_thread: self::core::marker::PhantomData<*const ()>,
}

impl Region {
    /// Begins the region.
    #[inline(always)]
    pub fn new(name: &str) -> Region {
        let region = Region {
            name: Name::new(name),
            in_one_thread: self::core::marker::PhantomData,
        };
        begin(name);
        region
    }
}

impl Drop for Region {
    #[inline(always)]
    fn drop(&mut self) {
        request(REQUEST_END, &self.name);
    }
}

/// Calls `work` inside a region, and returns its result.
#[inline(always)]
pub fn measure<T>(name: &str, work: impl FnOnce() -> T) -> T {
    let _region = Region::new(name);
    work()
}
