//! One component as a graph of its own, so that measuring it costs only as much as it is large.

use std::cmp::Reverse;

use primepath_core::Table;

/// The components of a table, largest first.
pub(super) struct Components {
    /// Each one's indices in the table, in order.
    members: Vec<Vec<u32>>,
    /// For each prime of the table, its position in its component.
    positions: Vec<u32>,
}

pub(super) fn components(table: &Table) -> Components {
    const UNSEEN: u32 = u32::MAX;
    let mut positions = vec![UNSEEN; table.primes().len()];
    let mut all = Vec::new();
    for first in 0..positions.len() {
        if positions[first] != UNSEEN {
            continue;
        }
        positions[first] = 0;
        let (mut members, mut done) = (vec![first as u32], 0);
        while let Some(&member) = members.get(done) {
            for &next in table.neighbours(member) {
                if std::mem::replace(&mut positions[next as usize], 0) == UNSEEN {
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
    Components { members: all, positions }
}

impl Components {
    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        self.members.iter().map(Vec::len)
    }

    /// The component that is `rank`th by size, from 0.
    pub fn island<'a>(&'a self, table: &'a Table, rank: usize) -> Island<'a> {
        let members = &self.members[rank];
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
