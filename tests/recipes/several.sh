#!/usr/bin/env bash
# Records tests that fail in several ways, of which one may be the network. Needs go, deno, node and npm on PATH.
source "$(dirname "$0")/lib.sh"

export NO_COLOR=1 DENO_NO_UPDATE_CHECK=1 DENO_DIR=$SCRATCH/deno GOTOOLCHAIN=local GOPROXY=off CGO_ENABLED=0
printf 'module example.com/app\n\ngo 1.22\n' >go.mod
put cart_test.go <<'END'
package cart

import "testing"

const reset = "read failed: connection reset by peer"

func TestBugFirst(t *testing.T) {
	t.Error("duplicate order 7")
	t.Error(reset)
}

func TestBugLast(t *testing.T) {
	t.Error(reset)
	t.Error("duplicate order 7")
}

func TestOneStatement(t *testing.T) {
	for _, problem := range []string{reset, "duplicate order 7"} {
		t.Error(problem)
	}
}

func TestRetried(t *testing.T) {
	t.Log(reset + "; retrying")
	t.Error("total is 4")
}

func TestChatty(t *testing.T) {
	t.Cleanup(func() { t.Log("server stopped") })
	t.Log("starting the server")
	t.Log("orders: 3")
	t.Error(reset)
}
END
record go go test .

fresh
use_npm jest @playwright/test
put members.txt <<'END'
const reset = () => new Error("read ECONNRESET");
const gather = (...members) => {
  throw new AggregateError(members, "no shop answered");
};
test("many", () => gather(...Array.from({ length: 11 }, reset), "name is required"));
test("string last", () => gather(reset(), "name is required"));
test("strings first", () => gather("name is required", "rate is required", reset()));
test("plain errors", () => gather(reset(), new Error("name is required")));
test("two lines", () => gather(new TypeError("name is required\n\nsee the form"), reset()));
test("nested", () => gather(reset(), new AggregateError([new RangeError("name is required")], "inner")));
END
cp members.txt jest.test.js
{ echo 'const test = require("node:test");' && cat members.txt; } >node.js
{ echo 'const test = Deno.test;' && cat members.txt; } >deno.js
record jest npx jest jest.test.js
record node node --stack-trace-limit=2 --test --test-reporter=spec node.js
record deno deno test deno.js

put cart.spec.js <<'END'
const { test, expect } = require("@playwright/test");

test("checks every field", () => {
  const cart = { total: 1, count: 1 };
  expect.soft(cart.total).toBe(2);
  expect.soft(cart.count).toBe(2);
});
END
record playwright env PLAYWRIGHT_JUNIT_OUTPUT_NAME=junit.xml npx playwright test cart.spec --retries=1 --reporter=list,junit
