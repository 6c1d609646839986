//! The global allocator, which takes small blocks from mimalloc and large blocks from the system.
//!
//! varisat makes hundreds of small allocations for each case, and mimalloc serves those faster than
//! the system does. But mimalloc grows a large block by copying it, and keeps the old block's
//! address space, which doubles the memory that a large case needs.
//!
//! A failed allocation ends the process through [`out_of_memory::exit`], with a message and exit
//! code 3.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr;

use mimalloc::MiMalloc;

use super::out_of_memory;

/// Blocks of this many bytes or more come from the system.
const LARGE: usize = 4 << 20;

pub struct Allocator;

// SAFETY: a block's size tells which allocator it came from, and each call goes to that one with
// the arguments that the caller vouches for.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_exit(match layout.size() {
            ..LARGE => unsafe { MiMalloc.alloc(layout) },
            _ => unsafe { System.alloc(layout) },
        })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_exit(match layout.size() {
            ..LARGE => unsafe { MiMalloc.alloc_zeroed(layout) },
            _ => unsafe { System.alloc_zeroed(layout) },
        })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match layout.size() {
            ..LARGE => unsafe { MiMalloc.dealloc(block, layout) },
            _ => unsafe { System.dealloc(block, layout) },
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        or_exit(match (layout.size(), size) {
            (..LARGE, ..LARGE) => unsafe { MiMalloc.realloc(block, layout, size) },
            (LARGE.., LARGE..) => unsafe { System.realloc(block, layout, size) },
            // SAFETY: `size` makes a valid layout by this method's contract, and the new block is
            // never null, lies apart from the old one, and has room for what is copied.
            _ => unsafe {
                let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                ptr::copy_nonoverlapping(block, moved, size.min(layout.size()));
                self.dealloc(block, layout);
                moved
            },
        })
    }
}

/// Returns `block`, or exits cleanly if the allocation failed. Given a null pointer, Rust would
/// abort.
#[inline]
fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        out_of_memory::exit();
    }
    block
}

/// Installs a handler that reports an abort as "out of memory" if no large block can be mapped. The
/// C library and the start of a thread allocate without this allocator, and abort when that fails.
#[cfg(unix)]
pub fn catch_aborts() {
    use rustix::mm::{MapFlags, ProtFlags, mmap_anonymous};

    let on_abort = || {
        // SAFETY: a new mapping, at an address that the system chooses, overlaps nothing.
        let (protection, flags) = (ProtFlags::WRITE, MapFlags::PRIVATE);
        let block = unsafe { mmap_anonymous(ptr::null_mut(), 16 * LARGE, protection, flags) };
        if block.is_err() {
            out_of_memory::exit();
        }
    };
    // SAFETY: the handler only makes system calls and reads atomics.
    let _ = unsafe { signal_hook::low_level::register(signal_hook::consts::SIGABRT, on_abort) };
}
