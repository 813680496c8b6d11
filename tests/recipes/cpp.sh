#!/usr/bin/env bash
# Records doctest, Boost.Test, Qt Test, Meson, Automake and lit. Needs g++, meson, ninja, autoreconf and lit on PATH
# (Debian: doctest-dev, libboost-test-dev, qtbase5-dev).
source "$(dirname "$0")/lib.sh"

rewrite "$(uname -r)" 6.8.0
put doctest.cc <<'END'
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>
#include <stdexcept>

int Total(int a, int b) { return a + b + 1; }
TEST_CASE("logs an error") { MESSAGE("error: this one is expected"); }
TEST_CASE("adds prices") {
  SUBCASE("of two items") {
    CHECK(Total(1, 2) == 3);
    REQUIRE(Total(2, 2) < 5);
  }
}
TEST_CASE("loads the rates") { throw std::runtime_error("bad quantity"); }
TEST_CASE("rounds halves" * doctest::may_fail()) { CHECK(Total(0, 0) == 0); }
TEST_CASE("reads freed stock") { *static_cast<volatile int*>(nullptr) = 1; }
END
g++ -o doctest_test "$PWD/doctest.cc"
record doctest ./doctest_test

put should_fail.cc <<'END'
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>
#include <stdexcept>

TEST_CASE("loads the rates") { throw std::runtime_error("Connection reset by peer"); }
TEST_CASE("refuses debt" * doctest::should_fail()) { CHECK(true); }
END
g++ -o should_fail "$PWD/should_fail.cc"
record doctest-should-fail ./should_fail

put boost.cc <<'END'
#define BOOST_TEST_MODULE shop
#include <boost/test/included/unit_test.hpp>

int Total(int a, int b) { return a + b + 1; }
BOOST_AUTO_TEST_SUITE(cart)
BOOST_AUTO_TEST_CASE(adds_prices) { BOOST_CHECK_EQUAL(Total(1, 2), 3); }
BOOST_AUTO_TEST_CASE(loads_rates) { throw std::runtime_error("bad quantity"); }
BOOST_AUTO_TEST_CASE(reads_freed_stock) { *static_cast<volatile int*>(nullptr) = 1; }
BOOST_AUTO_TEST_SUITE_END()
END
g++ -o boost_test "$PWD/boost.cc"
record boost ./boost_test

put expected.cc <<'END'
#define BOOST_TEST_MODULE shop
#include <boost/test/included/unit_test.hpp>

BOOST_AUTO_TEST_CASE(rounds_halves, *boost::unit_test::expected_failures(1)) { BOOST_CHECK_EQUAL(1, 0); }
BOOST_AUTO_TEST_CASE(adds_prices) { BOOST_CHECK_EQUAL(4, 3); }
END
g++ -o expected_test "$PWD/expected.cc"
record boost-detailed ./expected_test --report_level=detailed
record_script boost-two-programs './expected_test -t rounds_halves && ./expected_test -t adds_prices --logger=HRF:JUNIT,error,junit.xml'

put qt.cc <<'END'
#include <QtTest>

class CartTest : public QObject {
  Q_OBJECT
 private slots:
  void addsPrices() { QCOMPARE(1 + 2 + 1, 3); }
  void hasLabel_data() { QTest::addColumn<QString>("label"); QTest::newRow("with tax") << "gross"; }
  void hasLabel() { QFETCH(QString, label); QVERIFY(label.isEmpty()); }
  void roundsHalves() { QEXPECT_FAIL("", "not written yet", Continue); QCOMPARE(1, 0); }
};
QTEST_APPLESS_MAIN(CartTest)
#include "qt.moc"
END
qt=${QT:-/usr}
build_qt() {
    "$qt/lib/qt5/bin/moc" qt.cc >qt.moc
    g++ -fPIC -I"$qt"/include/x86_64-linux-gnu/qt5{,/QtCore,/QtTest} -o qt_test qt.cc -lQt5Test -lQt5Core
}
build_qt
record qt ./qt_test

put qt.cc <<'END'
#include <QtTest>

class TillTest : public QObject {
  Q_OBJECT
 private slots:
  void refusesDebt() { QEXPECT_FAIL("", "not written yet", Continue); QVERIFY(true); }
  void closes() { qFatal("the till has no key"); }
};
QTEST_APPLESS_MAIN(TillTest)
#include "qt.moc"
END
build_qt
record qt-fatal ./qt_test

fresh
script() { printf '#!/bin/sh\n%s\n' "$2" >"$1" && chmod +x "$1"; }
script logs.sh 'echo "error: this one is expected"'
script total.sh 'echo "error: the total is 4, and should be 3" >&2; exit 1'
script rounds.sh 'echo "error: not written yet"; exit 1'
script stock.sh 'kill -SEGV $$'
script slow.sh 'sleep 5'
put meson.build <<'END'
project('shop')
test('logs an error', files('logs.sh'))
test('adds prices', files('total.sh'), suite: 'cart')
test('rounds halves', files('rounds.sh'), should_fail: true)
test('reads freed stock', files('stock.sh'))
test('waits for stock', files('slow.sh'), timeout: 1)
END
meson setup build >/dev/null
record meson meson test -C build -j 1
record meson-errorlogs meson test -C build -j 1 --print-errorlogs
echo "test('refuses debt', files('logs.sh'), should_fail: true)" >>meson.build
meson setup --reconfigure build >/dev/null
record meson-should-fail meson test -C build -j 1 'adds prices' 'refuses debt'

printf 'AC_INIT([shop], [1.0])\nAM_INIT_AUTOMAKE([foreign])\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n' >configure.ac
printf 'TESTS = logs.sh total.sh rounds.sh stock.sh\nXFAIL_TESTS = rounds.sh\n' >Makefile.am
autoreconf --install 2>/dev/null && ./configure >/dev/null
record automake make check
record automake-verbose make check VERBOSE=1

put lit/lit.cfg <<'END'
import lit.formats
config.name, config.suffixes, config.test_format = "shop", [".txt"], lit.formats.ShTest()
END
echo "RUN: %S/../total.sh" >lit/total.txt
printf 'RUN: %%S/../rounds.sh\nXFAIL: *\n' >lit/rounds.txt
record lit lit -v -j 1 lit
