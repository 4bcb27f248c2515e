//! Lets waiting threads go on: barriers of blocks and clusters, and the collectives of warps.

use super::thread::{State, Thread};
use super::{Cluster, volume};
use crate::code::{Barrier, Collective, Lanes};
use crate::error::{Result, fail};

#[derive(Default)]
pub struct BarrierState {
    arrived: usize,
    /// How many threads must arrive. By default, all that have not exited.
    needed: Option<usize>,
}

impl<'m> Cluster<'m, '_> {
    /// Accounts for a thread that has just reached a barrier or exited.
    pub(super) fn settle(&mut self, threads: &mut [Thread<'m>], index: usize) -> Result<()> {
        let (size, rank) = (volume(self.shape.block), threads[index].rank);
        let block = &mut threads[rank * size..][..size];
        match block[index % size].state {
            State::Arriving(barrier) => self.arrive(block, index % size, barrier)?,
            State::Exited => self.blocks[rank].live -= 1,
            _ => return Ok(()),
        }
        let live = self.blocks[rank].live;
        for id in 0..self.blocks[rank].barriers.len() {
            let state = &mut self.blocks[rank].barriers[id];
            if state.arrived > 0 && state.arrived >= state.needed.unwrap_or(live) {
                *state = BarrierState::default();
                self.open_barrier(block, id as u64);
            }
        }
        Ok(())
    }

    fn arrive(
        &mut self,
        block: &mut [Thread<'m>],
        index: usize,
        barrier: &'m Barrier,
    ) -> Result<()> {
        let elsewhere = |lane: &Thread| matches!(lane.state, State::AtBarrier(other) if !std::ptr::eq(other, barrier));
        if barrier.aligned && block[index & !31..].iter().take(32).any(elsewhere) {
            fail!(
                Divergence,
                "the lanes of a warp are at different aligned barriers"
            );
        }
        let thread = &mut block[index];
        let id = self.read(thread, barrier.id) as usize;
        let needed = barrier
            .threads
            .map(|count| self.read(thread, count) as usize);
        let Some(state) = self.blocks[thread.rank].barriers.get_mut(id) else {
            fail!(OutOfBounds, "there is no barrier {id}");
        };
        (state.arrived, state.needed) = (state.arrived + 1, needed);
        thread.state = if barrier.waits {
            State::AtBarrier(barrier)
        } else {
            State::Running
        };
        Ok(())
    }

    fn open_barrier(&self, block: &mut [Thread<'m>], id: u64) {
        let mut waiting: Vec<_> = (block.iter_mut())
            .filter_map(|thread| match thread.state {
                State::AtBarrier(at) if self.read(thread, at.id) == id => {
                    Some((thread, at.reduction))
                }
                _ => None,
            })
            .collect();
        let votes = waiting
            .iter()
            .filter_map(|(thread, red)| Some(self.read(thread, (*red)?.1)));
        let (holding, all) = (votes.sum(), waiting.len() as u64);
        for (thread, reduction) in &mut waiting {
            if let Some((result, _, reduce)) = reduction {
                thread.write(*result, reduce(holding, all));
            }
            thread.state = State::Running;
        }
    }

    /// Completes the cluster barriers and the collectives that every participant has reached.
    pub(super) fn release(&mut self, threads: &mut [Thread<'m>]) {
        let live = threads.iter().filter(|t| !matches!(t.state, State::Exited));
        let completed = live
            .map(|thread| thread.cluster_arrivals)
            .min()
            .unwrap_or(0);
        for thread in threads.iter_mut() {
            if matches!(thread.state, State::AtClusterBarrier)
                && (1..=completed).contains(&thread.cluster_arrivals)
            {
                thread.state = State::Running;
            }
        }
        let blocks = threads.chunks_mut(volume(self.shape.block));
        for warp in blocks.flat_map(|block| block.chunks_mut(32)) {
            for lane in 0..warp.len() {
                if let State::AtCollective(collective) = warp[lane].state
                    && let Some(lanes) = self.gather(warp, lane, collective)
                {
                    exchange(warp, &lanes);
                }
            }
        }
    }

    /// The operands of the lanes that meet `first` at its collective, once they are all there.
    fn gather(&self, warp: &[Thread<'m>], first: usize, collective: &Collective) -> Option<Lanes> {
        let mask_of = |thread, at: &Collective| at.mask.map(|mask| self.read(thread, mask));
        let mask = mask_of(&warp[first], collective);
        let mut lanes = [None; 32];
        for (lane, thread) in warp.iter().enumerate() {
            let meets = |at: &Collective| match mask {
                Some(_) => at.form == collective.form && mask_of(thread, at) == mask,
                None => std::ptr::eq(at, collective),
            };
            match (thread.state, mask) {
                (_, Some(mask)) if mask >> lane & 1 == 0 => {}
                (State::AtCollective(at), _) if meets(at) => {
                    lanes[lane] = Some(self.read_all(thread, &at.operands));
                }
                (State::Exited, _) => {}
                (State::Running, None) | (_, Some(_)) => return None,
                _ => {}
            }
        }
        Some(lanes)
    }
}

fn exchange(warp: &mut [Thread], lanes: &Lanes) {
    for (lane, thread) in warp.iter_mut().enumerate() {
        if let (Some(_), State::AtCollective(at)) = (lanes[lane], thread.state) {
            for (register, value) in at.results.into_iter().zip((at.exchange)(lanes, lane)) {
                thread.write(register, value);
            }
            thread.state = State::Running;
        }
    }
}
