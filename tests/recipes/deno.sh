#!/usr/bin/env bash
# Records deno test. Needs deno on PATH.
source "$(dirname "$0")/lib.sh"

export GITHUB_ACTIONS=true NO_COLOR=1 DENO_NO_UPDATE_CHECK=1 DENO_DIR=$SCRATCH/deno
put cart.js <<'END'
export const total = (prices) => prices.reduce((a, b) => a + b, 1);
export const owner = (order) => order.customer.name;
END
put cart_test.js <<'END'
import assert from "node:assert";
import { owner, total } from "./cart.js";

Deno.test("logs an error", () => console.error("error: this one is expected"));
Deno.test("adds prices", () => assert.strictEqual(total([1, 2]), 3));
Deno.test("receipt", async (t) => {
  await t.step("names the owner", () => owner({}));
});
Deno.test({ name: "waits for stock", sanitizeOps: true, sanitizeResources: true }, () => void setTimeout(() => {}, 500));
END
echo 'throw new Error("database is not ready");' >ledger_test.js
record failures deno test --junit-path junit.xml
record passes deno test cart_test.js --filter logs

put late_test.js <<'END'
Deno.test("loads the rates", () => {
  setTimeout(() => Promise.reject(new Error("the till is closed")));
  return new Promise((done) => setTimeout(done, 100));
});
Deno.test("opens the till", () => {});
END
record cancelled deno test late_test.js
