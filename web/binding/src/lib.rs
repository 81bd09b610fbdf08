//! The one function that the web page calls. All the work is in `warodds::browser`.

#![cfg(target_family = "wasm")]

use std::cell::Cell;

use wasm_bindgen::prelude::wasm_bindgen;

/// Progress is reported in steps of this size, as a call into JavaScript costs more than a block of dice.
const LEAST_STEP: f64 = 0.005;

thread_local! {
    static REPORTED: Cell<f64> = const { Cell::new(0.0) };
}

#[wasm_bindgen]
extern "C" {
    /// The worker defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(fraction: f64);
}

fn watch(fraction: f64) {
    if fraction >= REPORTED.get() + LEAST_STEP {
        REPORTED.set(fraction);
        report_progress(fraction);
    }
}

/// Takes a request and gives a reply, both in JSON.
#[wasm_bindgen]
pub fn respond(request: &str) -> String {
    REPORTED.set(0.0);
    warodds::browser::respond(request, watch)
}
