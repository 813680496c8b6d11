#!/usr/bin/env bash
# Records Jest. Needs node and npm on PATH.
source "$(dirname "$0")/lib.sh"

use_npm jest jest-junit
put jest.config.js <<'END'
module.exports = { reporters: ["default", "jest-junit"] };
END
put src/cart.js <<'END'
exports.total = (prices) => prices.reduce((a, b) => a + b, 1);
exports.owner = (order) => order.customer.name;
END
put test/cart.test.js <<'END'
const { total, owner } = require("../src/cart");

describe("cart", () => {
  test("logs an error", () => console.error("error: this one is expected"));
  test("adds prices", () => expect(total([1, 2])).toBe(3));
  describe("receipt", () => {
    test("has fields", () => {
      expect({ id: 7, paid: false }).toEqual({ id: 7, paid: true });
    });
    test("names the owner", () => owner({}));
  });
  test("waits for stock", () => new Promise(() => {}), 50);
});
END
echo 'require("../src/payments");' >test/broken.test.js
echo 'test("passes", () => {});' >test/fine.test.js
put test/retry.test.js <<'END'
jest.retryTimes(2, { logErrorsBeforeRetry: true });
let attempts = 0;

test("second try", () => {
  if (attempts++ === 0) throw new Error("peer closed the connection");
});
test("never", () => expect(2 + 2).toBe(5));
END
record failures npx jest cart fine
record verbose npx jest --verbose cart
record suite-failed npx jest broken fine
record retry npx jest retry
record retry-passes npx jest retry -t 'second try'
# Jest repeats its failures in a summary once a run has more than 20 files.
for n in $(seq 20); do cp test/fine.test.js "test/fine$n.test.js"; done
record summary npx jest -i cart fine broken
npm ls
