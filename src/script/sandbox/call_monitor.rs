//! Says which call into a script is under way, to another thread that wants to know whether it has hung.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::model::error::ScriptError;

const SITE_BITS: u32 = 24;
const SITE_MASK: u64 = (1 << SITE_BITS) - 1;

type SiteNumbers = HashMap<(String, Option<String>), usize>;

/// Which call into a script is under way. The game only writes it, so it changes no outcome.
#[derive(Debug, Default)]
pub struct CallMonitor {
    /// A count of calls above the number of the running site, which is 0 between calls.
    current: AtomicU64,
    /// Each site, and its number by file and context.
    sites: Mutex<(Vec<ScriptError>, SiteNumbers)>,
}

impl CallMonitor {
    /// The number of a site: an error that lacks only its message.
    pub fn register(&self, site: &ScriptError) -> u32 {
        let (sites, numbers) = &mut *self.sites.lock().unwrap_or_else(PoisonError::into_inner);
        let index = *numbers.entry((site.file.clone(), site.context.clone())).or_insert(sites.len());
        match sites.get_mut(index) {
            Some(known) => known.line = site.line,
            None => sites.push(site.clone()),
        }
        index as u32 + 1
    }

    /// Runs `call` as a call to `site`.
    #[inline(always)]
    pub fn during<T>(&self, site: u32, call: impl FnOnce() -> T) -> T {
        let count = (self.current.load(Relaxed) | SITE_MASK).wrapping_add(1);
        self.current.store(count | u64::from(site), Relaxed);
        let result = call();
        self.current.store(count, Relaxed);
        result
    }

    /// The call under way, as a number that differs from one call to the next.
    #[cfg(desktop)]
    pub fn call(&self) -> Option<u64> {
        Some(self.current.load(Relaxed)).filter(|current| current & SITE_MASK != 0)
    }

    /// Where a call that [`CallMonitor::call`] gave went.
    #[cfg(desktop)]
    pub fn site_of(&self, call: u64) -> ScriptError {
        let sites = self.sites.lock().unwrap_or_else(PoisonError::into_inner);
        sites.0.get(((call & SITE_MASK) as usize).wrapping_sub(1)).cloned().unwrap_or_default()
    }
}
