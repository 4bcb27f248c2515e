mod harness;
mod marked;
mod recorded;
mod wording;
