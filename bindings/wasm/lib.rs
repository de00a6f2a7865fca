//! The engine in the page. It passes bytes in and out through buffers that the page is told the
//! addresses of, which needs no generated glue.

use std::cell::RefCell;

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = RefCell::default();
    static ANSWER: RefCell<(String, Vec<i32>)> = RefCell::default();
}

/// Makes room for a request, which the page then writes there.
#[unsafe(no_mangle)]
extern "C" fn request_at(length: usize) -> *mut u8 {
    REQUEST.set(vec![0; length]);
    REQUEST.with_borrow_mut(|request| request.as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn answer() {
    ANSWER.set(tiltgraph::answer_page(&REQUEST.take()));
}

#[unsafe(no_mangle)]
extern "C" fn reply_at() -> *const u8 {
    ANSWER.with_borrow(|(reply, _)| reply.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn reply_length() -> usize {
    ANSWER.with_borrow(|(reply, _)| reply.len())
}

#[unsafe(no_mangle)]
extern "C" fn numbers_at() -> *const i32 {
    ANSWER.with_borrow(|(_, numbers)| numbers.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn numbers_length() -> usize {
    ANSWER.with_borrow(|(_, numbers)| numbers.len())
}
