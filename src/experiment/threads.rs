//! The threads that a run works on.

use crate::error::{Result, ensure};
use crate::limits;

/// A pool of the run's own. A browser has no threads to make one of, and there rayon works on the caller's.
pub struct Threads {
    #[cfg(not(target_family = "wasm"))]
    pool: rayon::ThreadPool,
}

impl Threads {
    /// One for each core, unless a `count` is given.
    pub fn new(count: Option<usize>) -> Result<Self> {
        ensure!(
            count.is_none_or(|count| (1..=limits::THREADS).contains(&count)),
            "give from 1 thread to the limit of {}",
            limits::THREADS
        );
        Ok(Self {
            #[cfg(not(target_family = "wasm"))]
            pool: rayon::ThreadPoolBuilder::new()
                .num_threads(count.unwrap_or(0))
                // A thread that waits for a block steals whole cases meanwhile, which nests them on its stack.
                .stack_size(16 << 20)
                .build()
                .map_err(crate::error::Error::failed)?,
        })
    }

    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        #[cfg(not(target_family = "wasm"))]
        return self.pool.install(work);
        #[cfg(target_family = "wasm")]
        return work();
    }
}
