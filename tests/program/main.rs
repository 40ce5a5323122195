//! The program from outside.

mod agreement;
mod commands;
mod exports;
mod faults;
mod figures;
mod files;
mod formats;
#[cfg(unix)]
mod guard;
mod labels;
mod languages;
mod linking;
#[cfg(unix)]
mod manual;
mod report;
mod safety;
mod splitting;
mod studies;
mod support;
mod tables;
mod team;
#[cfg(unix)]
mod terminal;
