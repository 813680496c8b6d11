#!/usr/bin/env bash
# Records Jasmine and Bun. Needs node and npm on PATH.
source "$(dirname "$0")/lib.sh"

use_npm jasmine@5 bun
export NO_COLOR=1
put src/cart.js <<'END'
exports.total = (prices) => prices.reduce((a, b) => a + b, 1);
exports.owner = (order) => order.customer.name;
END
put jasmine/cart.spec.js <<'END'
const { total, owner } = require("../src/cart");

describe("cart", () => {
  it("logs an error", () => console.error("error: this one is expected"));
  it("adds prices", () => expect(total([1, 2])).toBe(3));
  it("names the owner", () => owner({}));
});
END
put bun/cart.test.js <<'END'
import { describe, expect, test } from "bun:test";
import { owner, total } from "../src/cart.js";

describe("cart", () => {
  test("logs an error", () => console.error("error: this one is expected"));
  test("adds prices", () => expect(total([1, 2])).toBe(3));
  test("names the owner", () => owner({}));
  test("waits for stock", () => new Promise((done) => setTimeout(done, 300)), 50);
});
END
record jasmine npx jasmine --random=false jasmine/cart.spec.js
record bun npx bun test bun/
npm ls
