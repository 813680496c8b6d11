#!/usr/bin/env bash
# Records Mocha, node --test, plain node, tsc, ESLint and Prettier.
# Needs node and npm on PATH.
source "$(dirname "$0")/lib.sh"

use_npm mocha typescript@5 eslint@9 prettier
export NO_COLOR=1
put src/cart.js <<'END'
exports.total = (prices) => prices.reduce((a, b) => a + b, 1);
exports.owner = (order) => order.customer.name;
END
put test/cart.spec.js <<'END'
const assert = require("node:assert");
const { total, owner } = require("../src/cart");

describe("cart", () => {
  it("logs an error", () => console.error("error: this one is expected"));
  it("adds prices", () => assert.strictEqual(total([1, 2]), 3));
  describe("receipt", () => {
    it("names the owner", () => owner({}));
  });
  it("waits for stock", (done) => {}).timeout(50);
});

describe("ledger", () => {
  beforeEach(() => {
    throw new Error("database is not ready");
  });
  it("adds an entry", () => {});
});
END
record mocha npx mocha test/cart.spec.js
record mocha-xunit npx mocha test/cart.spec.js --reporter xunit --reporter-option output=junit.xml
echo 'require("../src/payments");' >test/broken.spec.js
record mocha-load-error npx mocha test/broken.spec.js

put test/cart.test.js <<'END'
const assert = require("node:assert");
const { describe, it, test } = require("node:test");
const { total, owner } = require("../src/cart");

test("logs an error", () => console.error("error: this one is expected"));
test("adds prices", () => assert.strictEqual(total([1, 2]), 3));
describe("receipt", () => {
  it("names the owner", () => owner({}));
  it("waits for stock", { timeout: 50 }, () => new Promise((done) => setTimeout(done, 300)));
});
END
record test-tap node --test --test-reporter=tap test/cart.test.js
record test-spec node --test --test-reporter=spec --test-reporter-destination=stdout \
    --test-reporter=junit --test-reporter-destination=junit.xml test/cart.test.js

put test/hook.test.js <<'END'
const { beforeEach, describe, it } = require("node:test");

describe("ledger", () => {
  beforeEach(() => new Promise((done) => setTimeout(done, 300)), { timeout: 50 });
  it("opens", () => {});
  it("closes", () => {});
});
END
echo 'process.kill(process.pid, "SIGSEGV");' >test/killed.test.js
echo 'require("../src/payments");' >test/broken.test.js
record test-tap-deaths node --test --test-reporter=tap test/{hook,killed,broken}.test.js
record test-spec-deaths node --test --test-reporter=spec test/{hook,killed,broken}.test.js

echo 'require("./src/cart").owner({});' >main.js
record uncaught node main.js
put settings.mjs <<'END'
import { readFile } from "node:fs/promises";

await readFile("settings.json");
END
record uncaught-async node settings.mjs

echo 'for (const orders = []; ; ) orders.push({ id: orders.length });' >hoard.js
record out-of-memory node --max-old-space-size=16 hoard.js

put src/price.ts <<'END'
const rate: number = "ten";
discount(rate);
END
record tsc npx tsc --noEmit src/price.ts
record tsc-pretty npx tsc --noEmit --pretty src/price.ts

put eslint.config.js <<'END'
module.exports = [{ rules: { "no-unused-vars": "error", "no-undef": "error", eqeqeq: "warn" } }];
END
put src/untidy.js <<'END'
const unused   = 1
if (rate == 2) {}
END
record eslint npx eslint src/untidy.js
record prettier npx prettier --check src
npm ls
