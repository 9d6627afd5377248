//! serde support. What is stored must load for good, so these forms never change.
//!
//! They are the same in readable and binary formats, and none needs a self-describing one.

mod history;
mod text;
mod values;
