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
put test/hook.test.js <<'END'
describe("ledger", () => {
  beforeAll(() => new Promise(() => {}), 50);
  test("opens", () => {});
  test("closes", () => {});
});
describe("till", () => {
  afterEach(() => {
    throw new Error("drawer is still open");
  });
  test("counts", () => expect(2 + 2).toBe(5));
});
END
echo 'test("dies", () => process.kill(process.pid, "SIGKILL"));' >test/killed.test.js
echo 'export default 1;' >src/modern.mjs.js
echo 'require("../src/modern.mjs.js"); let = ;' >test/syntax.test.js
export JEST_JUNIT_REPORT_TEST_SUITE_ERRORS=true
record hooks npx jest hook
record worker-died npx jest --no-cache --maxWorkers=2 killed fine
record syntax-error npx jest syntax
unset JEST_JUNIT_REPORT_TEST_SUITE_ERRORS
record no-tests npx jest nothing
# Jest repeats its failures in a summary once a run has more than 20 files.
for n in $(seq 20); do cp test/fine.test.js "test/fine$n.test.js"; done
record summary npx jest -i cart fine broken
npm ls
