#!/usr/bin/env bash
# Records Ginkgo v2. Needs go on PATH, and GOPATH set to a tree that holds
# github.com/onsi/ginkgo/v2 (Debian: golang-github-onsi-ginkgo-v2-dev).
source "$(dirname "$0")/lib.sh"

rewrite "$(go env GOROOT)" /opt/hostedtoolcache/go
IFS=: read -ra trees <<<"$GOPATH"
for tree in "${trees[@]}"; do rewrite "$tree" /home/runner/go; done
export GO111MODULE=off CGO_ENABLED=0 GOPATH=$SCRATCH/gopath:$GOPATH
mkdir -p "$SCRATCH/gopath/src/example.com/app"
cd "$SCRATCH/gopath/src/example.com/app"
rewrite "$PWD" /home/runner/work/app/app

put cart_test.go <<'END'
package app

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func first(prices []int) int { return prices[0] }

func TestApp(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "App Suite")
}

var _ = Describe("Cart", func() {
	It("logs an error", func() { GinkgoWriter.Println("error: this one is expected") })
	It("adds prices", Label("fast"), func() {
		By("adding two prices")
		Expect(1 + 2 + 1).To(Equal(3))
	})
	Context("when empty", func() {
		It("has a first price", func() { first(nil) })
	})
	Context("with a ledger", func() {
		BeforeEach(func() { Fail("database is not ready") })
		It("adds an entry", func() {})
	})
})

var _ = Describe("Retry", func() {
	attempts := 0
	It("passes on the second try", func() {
		attempts++
		Expect(attempts).To(BeNumerically(">", 1))
	})
	It("never passes", func() { Expect(2 + 2).To(Equal(5)) })
})
END
options=(-ginkgo.no-color -ginkgo.seed=1 -ginkgo.junit-report=junit.xml)
record failures go test . "${options[@]}" -ginkgo.focus=Cart
record color go test . -ginkgo.seed=1 -ginkgo.focus=Cart
record verbose go test -v . "${options[@]}" -ginkgo.v -ginkgo.focus=Cart
record flake-attempts go test . "${options[@]}" -ginkgo.focus=Retry -ginkgo.flake-attempts=2
record flake-attempts-passes go test -v . "${options[@]}" -ginkgo.focus=second -ginkgo.flake-attempts=2
