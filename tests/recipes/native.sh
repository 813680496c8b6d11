#!/usr/bin/env bash
# Records GoogleTest, CTest, the sanitizers and gcc. Needs gcc, g++, make, cmake
# and setarch on PATH, and GoogleTest under $GTEST, or else /usr (Debian: libgtest-dev).
source "$(dirname "$0")/lib.sh"

GTEST=${GTEST:-/usr}
rewrite "$GTEST" /usr
LIBRARY_PATH=$GTEST/lib/$(gcc -print-multiarch)
export CPATH=$GTEST/include LIBRARY_PATH

put cart_test.cc <<'END'
#include <gtest/gtest.h>

#include <iostream>
#include <stdexcept>

int Total(int a, int b) { return a + b + 1; }
int Quantity() { throw std::runtime_error("bad quantity"); }

TEST(Cart, LogsError) { std::cerr << "error: this one is expected\n"; }
TEST(Cart, AddsPrices) {
  EXPECT_EQ(Total(1, 2), 3);
  EXPECT_LT(Total(2, 2), 5) << "over the limit";
}
TEST(Cart, IsEmpty) { ASSERT_TRUE(Total(0, 0) == 0); }
TEST(Cart, ParsesQuantity) { Quantity(); }

class Parity : public testing::TestWithParam<int> {};
TEST_P(Parity, IsEven) { EXPECT_EQ(GetParam() % 2, 0); }
INSTANTIATE_TEST_SUITE_P(Small, Parity, testing::Values(2, 3));

TEST(Crash, Segfault) { *static_cast<volatile int*>(nullptr) = 1; }
END
g++ -o cart_test "$PWD/cart_test.cc" -lgtest -lgtest_main -pthread
record gtest ./cart_test '--gtest_filter=-Crash.*' --gtest_output=xml:junit.xml
record gtest-segfault ./cart_test '--gtest_filter=*LogsError:Crash.*'

put stock_test.cc <<'END'
#include <gtest/gtest.h>

#include <climits>

int Total(int a, int b) { return a + b; }

TEST(Stock, Overflows) { EXPECT_GT(Total(INT_MAX, 1), 0); }
TEST(Stock, ReadsFreed) {
  int* count = new int(2);
  EXPECT_EQ(*count, 3);
  delete count;
  EXPECT_EQ(*count, 2);
}
END
g++ -g -fsanitize=address,undefined -o stock_test "$PWD/stock_test.cc" -lgtest -lgtest_main -pthread
record gtest-sanitizers setarch -R ./stock_test

put CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(app NONE)
enable_testing()
function(script_test name line)
  add_test(NAME ${name} COMMAND sh -c "${line}" WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})
endfunction()
add_test(NAME logs COMMAND ${CMAKE_SOURCE_DIR}/cart_test --gtest_filter=*LogsError)
add_test(NAME cart COMMAND ${CMAKE_SOURCE_DIR}/cart_test --gtest_filter=*AddsPrices)
add_test(NAME crash COMMAND ${CMAKE_SOURCE_DIR}/cart_test --gtest_filter=Crash.*)
script_test(config "echo 'cannot read shop.conf' && exit 2")
script_test(slow "exec sleep 30")
set_tests_properties(slow PROPERTIES TIMEOUT 1)
script_test(retry "test -e retry.seen || (touch retry.seen && echo 'peer closed the connection' && false)")
END
cmake -S . -B build >/dev/null
record ctest ctest --test-dir build -E retry
record ctest-output ctest --test-dir build -E retry --output-on-failure --output-junit ../junit.xml
record ctest-timeout ctest --test-dir build -R 'logs|slow' --output-on-failure
record ctest-repeat ctest --test-dir build -R 'retry|cart' --repeat until-pass:2 --output-on-failure --output-junit ../junit.xml
record ctest-repeat-passes ctest --test-dir build -R retry --repeat until-pass:2

put asan.c <<'END'
#include <stdlib.h>

static int first_price(int *prices) { return prices[0]; }

int main(void) {
    int *prices = malloc(8);
    free(prices);
    return first_price(prices);
}
END
put leak.c <<'END'
#include <stdlib.h>

static void open_order(void) { *(char *)malloc(24) = 0; }

int main(void) {
    for (int i = 0; i < 3; i++) open_order();
    return 0;
}
END
put tsan.c <<'END'
#include <pthread.h>
#include <unistd.h>

static int stock;

static void *restock(void *unused) {
    stock++;
    return unused;
}

int main(void) {
    pthread_t worker;
    pthread_create(&worker, 0, restock, 0);
    usleep(100000);
    stock--;
    return pthread_join(worker, 0);
}
END
put ubsan.c <<'END'
#include <limits.h>

static int total(int a, int b) { return a + b; }

int main(int argc, char **argv) { return total(INT_MAX, argc) == 0; }
END
gcc -g -fsanitize=address -o asan asan.c
gcc -g -fsanitize=address -o leak leak.c
gcc -g -fsanitize=thread -o tsan tsan.c
gcc -g -fsanitize=undefined -fno-sanitize-recover=all -o ubsan ubsan.c
# Older sanitizer runtimes cannot start under wide address randomisation.
record asan setarch -R ./asan
record lsan setarch -R ./leak
record tsan setarch -R ./tsan
record ubsan ./ubsan
record ubsan-stack env UBSAN_OPTIONS=print_stacktrace=1 ./ubsan

put check.cc <<'END'
#include <cassert>
#include <stdexcept>

static void Restock(int count) { assert(count > 0); }

int main(int argc, char**) {
  if (argc > 1) throw std::runtime_error("bad quantity");
  Restock(0);
}
END
g++ -o check check.cc
record abort-assert ./check
record abort-uncaught ./check throw

echo 'int main(void) { int unused; return rate }' >price.c
printf 'int discount(int);\nint main(void) { return discount(1); }\n' >order.c
printf 'CFLAGS = -Wall\nprice: price.o\norder: order.o\n' >Makefile
record gcc-compile-error make price
record gcc-link-error make order
