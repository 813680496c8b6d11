#!/usr/bin/env bash
# Records Hspec. Needs runghc on PATH (Debian: libghc-hspec-dev).
source "$(dirname "$0")/lib.sh"

put Spec.hs <<'END'
import Test.Hspec

main = hspec $ describe "cart" $ do
  it "adds prices" $ sum [1, 2, 1] `shouldBe` 3
  it "loads the rates" $ readFile "rates.csv" >>= putStr
END
record hspec runghc Spec.hs
