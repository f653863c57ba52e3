//! One component as a graph of its own, so that measuring it costs only as much as it is large.

use std::cmp::Reverse;

use primepath_core::Space;
use primepath_core::unstable::Table;

/// The search for components asks whether to go on once in this many primes.
const CHECK_INTERVAL: usize = 4096;

/// The stored edges of a space, split into components.
pub(super) struct Islands {
    pub table: Table,
    /// Each component's indices in the table, in order. The largest comes first.
    members: Vec<Vec<u32>>,
    /// For each prime of the table, its position in its component.
    positions: Vec<u32>,
}

impl Islands {
    /// Gives `None` if `go_on` says no, or the space is too large for a [`Table`].
    pub fn new(space: Space, go_on: impl Fn() -> bool) -> Option<Self> {
        const UNSEEN: u32 = u32::MAX;
        let table = Table::build_while(space, &go_on)?;
        let mut positions = vec![UNSEEN; table.primes().len()];
        let mut all = Vec::new();
        for first in 0..positions.len() {
            if positions[first] != UNSEEN {
                continue;
            }
            positions[first] = 0;
            let (mut members, mut done) = (vec![first as u32], 0);
            while let Some(&member) = members.get(done) {
                (done % CHECK_INTERVAL != 0 || go_on()).then_some(())?;
                for &next in table.neighbours(member) {
                    if positions[next as usize] == UNSEEN {
                        positions[next as usize] = 0;
                        members.push(next);
                    }
                }
                done += 1;
            }
            members.sort_unstable();
            for (position, &member) in (0..).zip(&members) {
                positions[member as usize] = position;
            }
            all.push(members);
        }
        all.sort_by_key(|members| Reverse(members.len()));
        Some(Self { table, members: all, positions })
    }

    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        self.members.iter().map(Vec::len)
    }

    /// The component that is `rank`th by size, from 0.
    pub fn island(&self, rank: usize) -> Island<'_> {
        let (table, members) = (&self.table, &self.members[rank]);
        let ends = members.iter().map(|&member| table.neighbours(member).len()).sum();
        let (mut starts, mut targets) =
            (Vec::with_capacity(members.len() + 1), Vec::with_capacity(ends));
        starts.push(0);
        for &member in members {
            targets
                .extend(table.neighbours(member).iter().map(|&next| self.positions[next as usize]));
            starts.push(targets.len() as u32);
        }
        Island { table, members, starts, targets }
    }
}

/// A connected graph whose nodes are numbered from 0, in the order of their primes.
pub(super) struct Island<'a> {
    table: &'a Table,
    members: &'a [u32],
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Island<'_> {
    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn prime(&self, node: u32) -> u64 {
        self.table.primes()[self.members[node as usize] as usize]
    }

    #[inline(always)]
    pub fn neighbours(&self, node: u32) -> &[u32] {
        &self.targets[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }
}
