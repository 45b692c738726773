//! Remembers the hidden values of the inputs that were made lately.
//!
//! An input is passed around as text, which does not show them. But they are the proof that the input
//! keeps its promise, so it can only be edited while they are known. A witness is the input's text with
//! its hidden lines written too.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use sha2::{Digest, Sha256};

use crate::mutex::lock;

/// Short inputs have a shelf of their own, so that a few long ones do not push them out.
const SHORT: usize = 4096;
const BYTES_PER_SHELF: usize = 64 << 20;
/// About what a witness takes besides its text.
const OVERHEAD: usize = 128;

type Hash = [u8; 32];

#[derive(Default)]
struct Shelf {
    witnesses: HashMap<Hash, Arc<[u8]>>,
    oldest_first: VecDeque<Hash>,
    bytes: usize,
}

#[derive(Default)]
pub struct Witnesses([Mutex<Shelf>; 2]);

impl Witnesses {
    fn shelf(&self, text: &[u8]) -> &Mutex<Shelf> {
        &self.0[usize::from(text.len() > SHORT)]
    }

    pub fn find(&self, text: &[u8]) -> Option<Arc<[u8]>> {
        let hash: Hash = Sha256::digest(text).into();
        lock(self.shelf(text)).witnesses.get(&hash).cloned()
    }

    /// A text that has a witness already keeps that one.
    pub fn add(&self, text: &[u8], witness: Vec<u8>) {
        let hash: Hash = Sha256::digest(text).into();
        let shelf = &mut *lock(self.shelf(text));
        if shelf.witnesses.contains_key(&hash) {
            return;
        }
        while shelf.bytes > BYTES_PER_SHELF
            && let Some(oldest) = shelf.oldest_first.pop_front()
            && let Some(dropped) = shelf.witnesses.remove(&oldest)
        {
            shelf.bytes -= dropped.len() + OVERHEAD;
        }
        shelf.bytes += witness.len() + OVERHEAD;
        shelf.witnesses.insert(hash, witness.into());
        shelf.oldest_first.push_back(hash);
    }
}
