#!/usr/bin/env bash
# Records Vitest. Needs node and npm on PATH.
source "$(dirname "$0")/lib.sh"

use_npm vitest@3
put vitest.config.mjs <<'END'
export default { test: { reporters: ["default", "junit"], outputFile: "junit.xml" } };
END
put src/cart.js <<'END'
export const total = (prices) => prices.reduce((a, b) => a + b, 1);
export const owner = (order) => order.customer.name;
END
put test/cart.test.js <<'END'
import { describe, expect, test } from "vitest";
import { owner, total } from "../src/cart.js";

describe("cart", () => {
  test("logs an error", () => console.error("error: this one is expected"));
  test("adds prices", () => expect(total([1, 2])).toBe(3));
  test("has fields", () => expect({ id: 7, paid: false }).toEqual({ id: 7, paid: true }));
  test.each([1, 2])("names owner %i", () => owner({}));
  test("waits for stock", () => new Promise(() => {}), 50);
});
END
echo 'import "../src/payments.js";' >test/broken.test.js
put test/rejection.test.js <<'END'
import { test } from "vitest";

test("saves in the background", async () => {
  Promise.reject(new Error("database is locked"));
  await new Promise((resolve) => setTimeout(resolve, 20));
});
END
put test/retry.test.js <<'END'
import { expect, test } from "vitest";

let attempts = 0;

test("second try", { retry: 2 }, () => {
  if (attempts++ === 0) throw new Error("peer closed the connection");
});
test("never", { retry: 2 }, () => expect(2 + 2).toBe(5));
END
record color npx vitest run cart
export NO_COLOR=1
record failures npx vitest run cart
record suite-failed npx vitest run broken
record unhandled-rejection npx vitest run rejection
record retry npx vitest run retry
record retry-passes npx vitest run retry -t 'second try' --reporter=verbose --reporter=junit
put test/hook.test.js <<'END'
import { beforeEach, describe, expect, test } from "vitest";

describe("ledger", () => {
  beforeEach(() => new Promise(() => {}), 50);
  test("opens", () => {});
  test("closes", () => {});
});
test("checks every field", () => {
  expect.soft("tea").toContain("milk");
  expect.soft([1, 2]).toHaveLength(3);
});
END
put test/killed.test.js <<'END'
import { test } from "vitest";

test("dies", () => process.kill(process.pid, "SIGKILL"));
END
record hooks npx vitest run hook
record worker-died npx vitest run killed
record no-tests npx vitest run nothing
npm ls
