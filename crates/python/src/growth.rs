//! What the process has grown by during a call, charged to the solvers that were running.

use std::collections::HashMap;

use crate::system;

/// One solver of the user's, by its place among those of the call.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Account(pub usize);

/// A solver is charged until another one runs. Our own work between its searches is charged too,
/// since that frees some of what a search took.
#[derive(Default)]
pub struct Growth {
    bytes_by_account: HashMap<Account, i64>,
    current: Option<Account>,
    /// The size of the process when it was last measured.
    resident_bytes: i64,
}

impl Growth {
    /// From now on, growth is charged to this account.
    pub fn switch_to(&mut self, account: Account) {
        if self.current != Some(account) {
            self.measure();
            self.current = Some(account);
        }
    }

    pub fn measure(&mut self) {
        let Some(resident_bytes) = system::resident_bytes() else { return };
        let resident_bytes = resident_bytes as i64;
        if let Some(account) = self.current {
            *self.bytes_by_account.entry(account).or_default() +=
                resident_bytes - self.resident_bytes;
        }
        self.resident_bytes = resident_bytes;
    }

    /// The bytes of the current account, as of the last measurement.
    pub fn bytes(&self) -> u64 {
        let charged = self.current.and_then(|account| self.bytes_by_account.get(&account));
        charged.map_or(0, |&bytes| bytes.max(0) as u64)
    }
}
