//! The unsafe code, through its safe interface.
