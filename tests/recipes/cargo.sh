#!/usr/bin/env bash
# Records cargo test, clippy, rustfmt and nextest.
# Needs cargo (with clippy and rustfmt) and cargo-nextest on PATH.
source "$(dirname "$0")/lib.sh"

rewrite "$(rustc --print sysroot)" /opt/hostedtoolcache/rust
export CARGO_NET_OFFLINE=true CARGO_TERM_COLOR=never
put Cargo.toml <<'END'
[package]
name = "app"
version = "0.1.0"
edition = "2021"
END
put .config/nextest.toml <<'END'
[profile.default]
fail-fast = false
slow-timeout = { period = "1s", terminate-after = 2 }

[profile.default.junit]
path = "junit.xml"
END
put src/lib.rs <<'END'
/// ```
/// assert_eq!(app::total(&[1, 2]), 3);
/// ```
pub fn total(prices: &[u32]) -> u32 {
    return prices.iter().sum::<u32>() + 1;
}

/// ```
/// let n: String = app::quantity("2");
/// ```
pub fn quantity(text: &str) -> u32 { text.parse().unwrap() }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logs_error() {
        eprintln!("error: this one is expected");
    }

    #[test]
    fn adds_prices() {
        println!("error: cache miss, computing");
        assert_eq!(total(&[1, 2]), 3);
    }

    #[test]
    fn parses_words() {
        quantity("two");
    }

    #[test]
    #[should_panic]
    fn rejects_empty() {
        total(&[]);
    }

    #[test]
    fn returns_err() -> Result<(), String> {
        Err("database is locked".into())
    }
}
END
put tests/crash.rs <<'END'
#[test]
fn fine() {}

#[test]
fn segfault() {
    unsafe { std::ptr::write_volatile(8 as *mut u64, 1) }
}

fn depth(n: u64) -> u64 {
    if std::hint::black_box(n) == 0 { 0 } else { depth(n + 1) + 1 }
}

#[test]
fn overflow() {
    depth(1);
}

#[test]
fn slow() {
    std::thread::sleep(std::time::Duration::from_secs(30));
}
END
put tests/retry.rs <<'END'
#[test]
fn second_try() {
    if std::fs::metadata("retry.seen").is_err() {
        std::fs::write("retry.seen", "").unwrap();
        panic!("peer closed the connection");
    }
}

#[test]
fn never() {
    assert!(2 + 2 == 5);
}
END
record test cargo test --lib
record test-backtrace env RUST_BACKTRACE=1 cargo test --lib parses_words
record test-nocapture cargo test --lib -- --nocapture
record test-quiet cargo test --lib -q
record doctest cargo test --doc
record segfault cargo test --test crash -- fine segfault
record segfault-serial cargo test --test crash -- --test-threads=1 fine segfault
record stack-overflow cargo test --test crash -- fine overflow
record clippy cargo clippy -- -D warnings
record rustfmt cargo fmt --check

put tests/till.rs <<'END'
use std::sync::mpsc;
use std::time::Duration;

#[test]
fn adds_prices() {
    panic!("Connection reset by peer");
}

#[test]
fn counts_in_a_worker() {
    let (sender, receiver) = mpsc::channel::<u32>();
    let open = sender.clone();
    let _ = std::thread::spawn(move || sender.send(Vec::new()[3])).join();
    receiver.recv_timeout(Duration::from_millis(10)).expect("timed out waiting for the worker");
    drop(open);
}

#[test]
fn gives_change() -> Result<(), String> {
    Err("the till is empty".into())
}

#[test]
fn shuts_down() {
    std::process::exit(3);
}
END
record till cargo test --no-fail-fast --lib --test till -- --test-threads=1 adds_prices counts gives
record till-nocapture cargo test --no-fail-fast --lib --test till -- --test-threads=1 --nocapture adds_prices counts gives
record exit-nocapture cargo test --test till -- --test-threads=1 --nocapture adds_prices shuts_down

REPORT=target/nextest/default/junit.xml
record nextest cargo nextest run --lib
record nextest-retries cargo nextest run --test retry --retries 2
record nextest-retries-passes cargo nextest run --test retry --retries 2 second_try
record nextest-timeout cargo nextest run --test crash fine slow
record nextest-segfault cargo nextest run --test crash fine segfault overflow

put src/lib.rs <<'END'
pub fn total() -> u32 {
    discount();
    "ten"
}
END
record compile-error cargo test --lib
