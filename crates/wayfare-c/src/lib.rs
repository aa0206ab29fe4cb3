//! The C interface. The head of `bindings/c/include/wayfare.h`, which is made from it, has the rules
//! that every function shares.

#![expect(unsafe_code, reason = "C passes raw pointers")]
#![expect(non_camel_case_types, reason = "types have their C names")]

mod answer;
mod arguments;
mod build;
mod edit;
mod failure;
mod field;
mod map;
mod memory;
mod names;
mod options;
mod query;
mod scheduler;
mod search;
