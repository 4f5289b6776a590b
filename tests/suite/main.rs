//! Tests of the product from outside: the `flyers` command, and the library's `Game`.

mod animation;
mod api;
mod assets;
mod bundles;
mod commands;
mod cycle;
mod data_files;
mod determinism;
mod dispatch;
mod docs;
mod drawing;
mod explore;
mod files;
mod games;
mod kinds;
mod language;
mod leaks;
mod maps;
mod mistakes;
mod reload;
mod replay;
mod revisions;
mod rewind;
mod runaways;
mod support;
mod timeline;
