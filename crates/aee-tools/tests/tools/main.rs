//! Reading and building projects.

mod descriptions;
mod generated_resources;
mod source_digest;
