#!/usr/bin/env bash
# Records clojure.test. Needs java on PATH, and Clojure's jars under $JARS, or else /usr/share/java (Debian: clojure).
source "$(dirname "$0")/lib.sh"

export CLASSPATH=.:${JARS:-/usr/share/java}/*
put shop/cart_test.clj <<'END'
(ns shop.cart-test (:require [clojure.test :refer :all]))

(defn quantity [text] (throw (IllegalArgumentException. (str "bad quantity: " text))))
(deftest adds-prices
  (testing "of two items"
    (is (= 3 (+ 1 2 1)))))
(deftest parses-quantity
  (is (= 2 (quantity "two"))))
(System/exit (if (successful? (run-tests)) 0 1))
END
record failures java clojure.main shop/cart_test.clj
