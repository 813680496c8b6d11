#!/usr/bin/env bash
# Records go test and gotestsum. Needs go, gcc and gotestsum on PATH, and testify and goleak under $GOCODE, or else
# /usr/share/gocode (Debian: golang-github-stretchr-testify-dev, golang-uber-goleak-dev).
source "$(dirname "$0")/lib.sh"

rewrite "$(go env GOROOT)" /opt/hostedtoolcache/go
export GOTOOLCHAIN=local GOPROXY=off CGO_ENABLED=0
printf 'module example.com/app\n\ngo 1.22\n' >go.mod

put cart/cart.go <<'END'
package cart

func Total(prices ...int) int {
	sum := 1
	for _, price := range prices {
		sum += price
	}
	return sum
}

func First(prices []int) int { return prices[0] }
END
put cart/cart_test.go <<'END'
package cart

import (
	"log"
	"testing"
)

func TestLogsError(t *testing.T) {
	log.Print("error: this one is expected")
	t.Log("error: so is this")
}

func TestTotal(t *testing.T) {
	t.Log("adding two prices")
	if got := Total(1, 2); got != 3 {
		t.Errorf("Total(1, 2) = %d, want 3", got)
	}
}

func TestTable(t *testing.T) {
	for _, c := range []struct {
		name string
		want int
	}{{"fee only", 1}, {"empty cart", 0}, {"net: tax", 5}} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if got := Total(); got != c.want {
				t.Fatalf("wrong total:\n got: %d\nwant: %d", got, c.want)
			}
		})
	}
}

func TestSilent(t *testing.T) { t.Fail() }

func TestSkipped(t *testing.T) { t.Skip("needs a printer") }
END
put crash/crash_test.go <<'END'
package crash

import (
	"os"
	"testing"
	"time"

	"example.com/app/cart"
)

func TestFine(t *testing.T) {}

func TestPanic(t *testing.T) {
	t.Run("no prices", func(t *testing.T) { cart.First(nil) })
}

func TestNil(t *testing.T) {
	var count *int
	*count++
}

func TestGoroutine(t *testing.T) {
	go func() { cart.First(nil) }()
	time.Sleep(time.Second)
}

func TestSlow(t *testing.T) { time.Sleep(time.Minute) }

func TestMap(t *testing.T) {
	stock := map[int]int{}
	for n := 0; n < 2; n++ {
		go func() {
			for i := 0; ; i++ {
				stock[i%64] = i
			}
		}()
	}
	time.Sleep(10 * time.Second)
}

func TestDeadlock(t *testing.T) { <-make(chan int) }

func TestExit(t *testing.T) { os.Exit(3) }
END
put broken/broken_test.go <<'END'
package broken

import "testing"

func TestDiscount(t *testing.T) {
	var rate int = "ten"
	discount(rate)
}
END
put vetted/vetted_test.go <<'END'
package vetted

import "testing"

func TestFormat(t *testing.T) { t.Logf("%d", "ten") }
END
put retry/retry_test.go <<'END'
package retry

import (
	"os"
	"testing"
)

func TestSecondTry(t *testing.T) {
	if _, err := os.Stat("../retry.seen"); err != nil {
		os.WriteFile("../retry.seen", nil, 0o644)
		t.Fatal("peer closed the connection")
	}
}

func TestNever(t *testing.T) { t.Errorf("got %d, want 5", 2+2) }
END

record errorf go test ./cart
record errorf-verbose go test -v ./cart
record json go test -json ./cart
record panic go test ./crash -run 'Fine|Panic'
record panic-nil go test -v ./crash -run 'Fine|Nil'
record panic-goroutine go test ./crash -run 'Fine|Goroutine'
record panic-goroutine-verbose go test -v ./crash -run 'Fine|Goroutine'
record timeout go test ./crash -run 'Fine|Slow' -timeout 1s
record concurrent-map go test -v ./crash -run 'Fine|Map'
record deadlock go test -v ./crash -run 'Fine|Deadlock' -timeout 0
record exit go test -v ./crash -run 'Fine|Exit'
record build-failure go test ./broken ./retry -run 'Discount|Never'
record vet-failure go test ./vetted
record json-panic-and-build go test -json ./broken ./crash -run 'Fine|Goroutine'
record gotestsum gotestsum --junitfile junit.xml -- ./cart
record gotestsum-rerun gotestsum --rerun-fails=2 --packages ./retry --junitfile junit.xml --format testname
record gotestsum-rerun-passes gotestsum --rerun-fails=2 --packages ./retry --junitfile junit.xml -- -run SecondTry

put twice/twice_test.go <<'END'
package twice

import "testing"

func TestReceipt(t *testing.T) {
	t.Log("printing two lines")
	for line := 1; line <= 2; line++ {
		t.Errorf("line %d has %d columns, want 40", line, 40+line)
	}
	t.Error("closing the till failed: drawer is open")
}
END
record two-errors go test ./twice

put both/both_test.go <<'END'
package both

import (
	"sync"
	"syscall"
	"testing"
	"time"
)

var stock int

func restock() { stock++ }

func TestRace(t *testing.T) {
	t.Parallel()
	var done sync.WaitGroup
	done.Add(1)
	go func() { restock(); done.Done() }()
	time.Sleep(50 * time.Millisecond)
	restock()
	done.Wait()
}

func TestBystander(t *testing.T) {
	t.Parallel()
	time.Sleep(300 * time.Millisecond)
}

func TestOwnBug(t *testing.T) {
	t.Parallel()
	time.Sleep(300 * time.Millisecond)
	t.Errorf("got %d, want 5", 2+2)
}

func TestWrongThenPanic(t *testing.T) {
	t.Errorf("got %d, want 5", 2+2)
	panic("no prices")
}

func TestLate(t *testing.T) {
	go func() { time.Sleep(50 * time.Millisecond); t.Errorf("stock is %d", stock) }()
}

func TestWaits(t *testing.T) { time.Sleep(300 * time.Millisecond) }

func TestKilled(t *testing.T) { syscall.Kill(syscall.Getpid(), syscall.SIGKILL) }
END
racing=(-race -parallel 4 ./both -run 'Race|Bystander|OwnBug')
record race env CGO_ENABLED=1 go test "${racing[@]}"
record race-verbose env CGO_ENABLED=1 go test -v "${racing[@]}"
record race-json env CGO_ENABLED=1 go test -json "${racing[@]}"
record race-gotestsum env CGO_ENABLED=1 gotestsum --junitfile junit.xml -- "${racing[@]}"
record wrong-then-panic go test ./both -run WrongThenPanic
record late go test -v ./both -run 'Late|Waits'
record killed go test ./both ./retry -run 'Killed|Never'
record json-killed go test -json ./both ./retry -run 'Killed|Never'

# Debian ships Go libraries as a GOPATH tree.
fresh
export GO111MODULE=off GOPATH=$SCRATCH/gopath:${GOCODE:-/usr/share/gocode}
mkdir -p "$SCRATCH/gopath/src/example.com/app"
cd "$SCRATCH/gopath/src/example.com/app"
rewrite "$PWD" /home/runner/work/app/app
rewrite "${GOCODE:-/usr/share/gocode}" /usr/share/gocode
put order_test.go <<'END'
package app

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEqual(t *testing.T) {
	assert.Equal(t, []string{"tea", "milk"}, []string{"tea", "rum"}, "items of order %d", 7)
}

func TestNoError(t *testing.T) {
	t.Run("save order", func(t *testing.T) {
		require.NoError(t, errors.New("database is locked"))
	})
}
END
record testify go test .
record testify-verbose go test -v .
put order_test.go <<'END'
package app

import (
	"testing"

	"go.uber.org/goleak"
)

func watchStock()  { select {} }
func watchPrices() { <-make(chan int) }

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestWatches(t *testing.T) {
	go watchStock()
	go watchPrices()
}

func TestVerifies(t *testing.T) { goleak.VerifyNone(t) }
END
record goleak go test . -run Watches
record goleak-in-test go test .
