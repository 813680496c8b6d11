#!/usr/bin/env bash
# Records R's testthat. Needs Rscript on PATH, with testthat.
source "$(dirname "$0")/lib.sh"

export GITHUB_ACTIONS=true
put tests/test-cart.R <<'END'
quantity <- function(text) stop("bad quantity: ", text)

test_that("logs an error", expect_warning(warning("error: this one is expected")))
test_that("adds prices", {
  expect_equal(1 + 2 + 1, 3)
})
test_that("parses the quantity", {
  quantity("two")
})
END
record check Rscript -e 'testthat::test_dir("tests", reporter = "check")'
record progress Rscript -e 'testthat::test_dir("tests", reporter = "progress")'
