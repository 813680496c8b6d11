#!/usr/bin/env bash
# Records Catch2. Needs g++ and cmake on PATH, and Catch2 version 2 (Debian 12: catch2).
source "$(dirname "$0")/lib.sh"

put cart_test.cc <<'END'
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>

int Total(int a, int b) { return a + b + 1; }
int Quantity() { throw std::runtime_error("bad quantity"); }

TEST_CASE("logs an error") { WARN("error: this one is expected"); }
TEST_CASE("adds prices") {
  SECTION("of two items") {
    INFO("in cents");
    CHECK(Total(1, 2) == 3);
    CHECK(Total(2, 2) < 5);
  }
}
TEST_CASE("parses a quantity") { REQUIRE(Quantity() == 2); }
TEST_CASE("loads the rates") { Quantity(); }
TEST_CASE("opens the till") { FAIL("the till is locked"); }
TEST_CASE("rounds halves", "[!mayfail]") { CHECK(Total(0, 0) == 0); }
TEST_CASE("reads freed stock", "[.crash]") { *static_cast<volatile int*>(nullptr) = 1; }
END
g++ -o cart_test "$PWD/cart_test.cc"
record failures ./cart_test
record segfault ./cart_test '[crash]'
record may-fail ./cart_test 'rounds halves'

put CMakeLists.txt <<'END'
project(shop NONE)
enable_testing()
add_test(NAME cart COMMAND ${CMAKE_SOURCE_DIR}/cart_test "adds prices,parses a quantity")
END
cmake -B build . >/dev/null 2>&1
record ctest ctest --test-dir build --output-on-failure

put ends_test.cc <<'END'
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>

TEST_CASE("loads the rates") { throw std::runtime_error("Connection reset by peer"); }
TEST_CASE("refuses debt", "[!shouldfail]") { CHECK(true); }
TEST_CASE("rounds halves", "[!mayfail]") { CHECK(1 == 0); }
TEST_CASE("closes the till") { std::exit(3); }
END
g++ -o ends_test "$PWD/ends_test.cc"
record should-fail ./ends_test 'loads the rates,refuses debt'
record_script may-fail-reported './cart_test -r junit -o junit.xml'
record exit ./ends_test 'rounds halves,closes the till'
