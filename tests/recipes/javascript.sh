#!/usr/bin/env bash
# Records AVA, Bun, Karma, Web Test Runner and Cucumber as they print on Actions, and an AggregateError in several runners.
# Needs node 22 or later and npm on PATH, and a Chrome at $CHROME_BIN.
source "$(dirname "$0")/lib.sh"

use_npm ava bun jest mocha vitest karma karma-jasmine karma-chrome-launcher @web/test-runner @cucumber/cucumber
export GITHUB_ACTIONS=true NO_COLOR=1 CHROME_PATH=$CHROME_BIN DO_NOT_TRACK=1
put src/cart.mjs <<'END'
export const total = (prices) => prices.reduce((a, b) => a + b, 1);
export const owner = (order) => order.customer.name;
END

put ava/cart.mjs <<'END'
import test from "ava";
import { owner, total } from "../src/cart.mjs";

test("logs an error", (t) => t.pass(console.error("error: this one is expected")));
test("adds prices", (t) => t.is(total([1, 2]), 3));
test("names the owner", (t) => t.truthy(owner({})));
test("loads the rates", async () => Promise.reject(new RangeError("no rate for today")));
test("waits for stock", (t) => (t.timeout(50), new Promise((done) => setTimeout(done, 300))));
test.failing("rounds halves", (t) => t.is(total([]), 0));
END
put ava/ledger.mjs <<'END'
import test from "ava";

test.before(() => {
  throw new Error("database is not ready");
});
test("opens", (t) => t.pass());
END
echo 'import "../src/payments.mjs";' >ava/broken.mjs
record ava npx ava --serial --concurrency 1 ava/{cart,ledger,broken}.mjs
record ava-passes npx ava ava/cart.mjs --match 'logs*' --match 'rounds*'

put bun/cart.test.js <<'END'
import { beforeEach, describe, expect, test } from "bun:test";
import { owner, total } from "../src/cart.mjs";

test("logs an error", () => console.error("error: this one is expected"));
test("adds prices", () => expect(total([1, 2])).toBe(3));
test("names the owner", () => owner({}));
test("waits for stock", () => new Promise(() => {}), 50);
test.failing("rounds halves", () => expect(total([])).toBe(0));
describe("ledger", () => {
  beforeEach(() => {
    throw new Error("database is not ready");
  });
  test("opens", () => {});
});
END
echo 'import "../src/payments.mjs";' >bun/broken.test.js
record bun npx bun test ./bun

put outside/rates.test.js <<'END'
import { describe, test } from "bun:test";

let tries = 0;
describe("till", () => {
  throw new Error("the till has no key");
});
test("loads the rates", () => Promise.reject(new Error("read ECONNRESET")));
test("waits for stock", () => tries++ ? null : Promise.reject(new Error("no stock yet")), { retry: 1 });
test.failing("rounds halves", () => {});
END
record bun-outside npx bun test ./outside

put todo/rates.js <<'END'
const { test } = require("node:test");

test("loads the rates", () => Promise.reject(new Error("read ECONNRESET")));
test("rounds halves", { todo: true }, () => Promise.reject(new Error("not written yet")));
test("receipt", (t) => t.test("names the owner", () => Promise.reject(new Error("no owner"))));
END
record node-todo node --test --test-reporter spec todo/rates.js
record node-todo-tap node --test --test-reporter tap todo/rates.js

put karma/cart.js <<'END'
const owner = (order) => order.customer.name;

describe("cart", () => {
  it("logs an error", () => expect(console.error("error: this one is expected")).toBeUndefined());
  it("adds prices", () => expect(1 + 2 + 1).toBe(3));
  it("names the owner", () => owner({}));
  it("waits for stock", (done) => {}, 50);
});
END
put karma.conf.js <<'END'
module.exports = (config) => config.set({
  frameworks: ["jasmine"], files: ["karma/*.js"], singleRun: true, colors: false, listenAddress: "127.0.0.1",
  client: { jasmine: { random: false } }, browsers: ["Headless"],
  customLaunchers: { Headless: { base: "ChromeHeadless", flags: ["--no-sandbox"] } },
});
END
record karma npx karma start

put web/cart.test.mjs <<'END'
import { owner } from "../src/cart.mjs";

describe("cart", () => {
  it("logs an error", () => console.error("error: this one is expected"));
  it("names the owner", () => owner({}));
  it("waits for stock", (done) => {}).timeout(50);
});
END
put web-test-runner.config.mjs <<'END'
import { chromeLauncher } from "@web/test-runner";

export default { hostname: "127.0.0.1", browsers: [chromeLauncher({ launchOptions: { args: ["--no-sandbox"] } })] };
END
record web-test-runner npx web-test-runner web/cart.test.mjs

put features/cart.feature <<'END'
Feature: Cart
  Scenario: Adding prices
    Given an empty cart
    Then the total is 0

  Scenario: Naming the owner
    Given an empty cart
    Then it has an owner
END
put features/steps.mjs <<'END'
import assert from "node:assert";
import { Given, Then } from "@cucumber/cucumber";
import { owner, total } from "../src/cart.mjs";

Given("an empty cart", () => {});
Then("the total is {int}", (wanted) => assert.strictEqual(total([]), wanted));
Then("it has an owner", () => owner({}));
END
record cucumber npx cucumber-js

put several/close.js <<'END'
function flush() { throw new RangeError("the ledger is full"); }
function unlock() { throw new TypeError("the till has no key"); }
exports.close = () => Promise.any([flush, unlock].map(async (step) => step()));
END
echo 'it("closes the shop", () => require("./close").close());' >several/shop.test.js
echo 'require("node:test")("closes the shop", () => require("./close").close());' >several/node.js
record aggregate-jest npx jest several
record aggregate-vitest npx vitest run --globals several
record aggregate-mocha npx mocha several/shop.test.js
record aggregate-node node --test several/node.js

script() { printf 'import test from "ava";\n%s\n' "$2" | put "ends/$1.mjs"; }
script rates 'test("loads the rates", async () => Promise.reject(new Error("read ECONNRESET")));'
script stock 'test("waits for stock", () => new Promise(() => setInterval(() => {}, 100)));'
script till 'test("closes the till", () => process.exit(3));'
script halves 'test.failing("rounds halves", (t) => t.pass());'
record ava-hang npx ava --timeout 5s --concurrency 1 ends/{rates,stock}.mjs
record ava-exit npx ava --concurrency 1 ends/{halves,rates,till}.mjs

put features/hooks.mjs <<'END'
import { After } from "@cucumber/cucumber";

After(() => {
  throw new RangeError("the till is still open");
});
END
record cucumber-hook npx cucumber-js --retry 1 --name Adding

echo 'it("loads the rates", () => { throw new Error("read ECONNRESET"); });' >web/rates.test.mjs
echo 'before(() => { throw new RangeError("no till"); }); it("opens", () => {});' >web/till.test.mjs
echo 'const total = ;' >web/broken.test.mjs
record web-test-runner-files npx web-test-runner --concurrency 1 web/{rates,till,broken}.test.mjs
