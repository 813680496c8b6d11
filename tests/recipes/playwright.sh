#!/usr/bin/env bash
# Records Playwright's test runner. Needs node, npm and chromium on PATH.
source "$(dirname "$0")/lib.sh"

use_npm @playwright/test
CHROMIUM=$(command -v chromium)
export NO_COLOR=1 CHROMIUM
put playwright.config.js <<'END'
const launchOptions = { executablePath: process.env.CHROMIUM, args: ["--disable-background-networking"] };

module.exports = {
  workers: 1,
  reporter: [["list"], ["junit", { outputFile: "junit.xml" }]],
  projects: process.env.PROJECTS?.split(",").map((name) => ({ name })),
  use: { launchOptions },
};
END
put e2e/cart.spec.js <<'END'
const { test, expect } = require("@playwright/test");

test("logs an error", () => console.error("error: this one is expected"));
test.describe("cart", () => {
  test("adds prices", () => expect(1 + 2).toBe(4));
  test("names the owner", () => ({}).customer.name);
});
test("checks every field", () => {
  expect.soft("tea").toContain("milk");
  expect.soft([1, 2]).toHaveLength(3);
});
END
put e2e/page.spec.js <<'END'
const { test, expect } = require("@playwright/test");

test.beforeEach(({ page }) => page.setContent("<h1>Shop</h1>"));

test("pays", async ({ page }) => {
  test.setTimeout(8000);
  await page.getByRole("button", { name: "Pay" }).click();
});
test("shows the total", async ({ page }) => {
  await expect(page.getByTestId("total")).toBeVisible({ timeout: 300 });
});
test("signs in", async ({ page }) => {
  await page.locator("#user").fill("ann", { timeout: 300 });
});
END
put e2e/hook.spec.js <<'END'
const { test } = require("@playwright/test");

test.describe.configure({ timeout: 200 });
test.beforeEach(() => new Promise(() => {}));

test("opens", () => {});
test("closes", () => {});
END
put e2e/retry.spec.js <<'END'
const { test, expect } = require("@playwright/test");

test("second try", ({}, info) => {
  if (info.retry === 0) throw new Error("peer closed the connection");
});
test("one browser", ({}, info) => {
  if (info.retry === 0 || info.project.name === "phone") throw new Error("no room for the menu");
});
test("worse again", ({}, info) => {
  if (info.retry === 0) throw new Error("peer closed the connection");
  expect(2 + 2).toBe(5);
});
END
put e2e/crash.spec.js <<'END'
const { test } = require("@playwright/test");

test("dies", () => process.kill(process.pid, "SIGKILL"));
END
echo 'require("./payments");' >e2e/broken.spec.js

record failures npx playwright test cart
record locators npx playwright test page
record hook npx playwright test hook
record worker-died npx playwright test crash
record load-error npx playwright test broken
record retry-passes npx playwright test retry --retries=1 -g 'second try'
record retry-kept env PLAYWRIGHT_JUNIT_INCLUDE_RETRIES=1 npx playwright test retry --retries=1
export PROJECTS=desktop,phone
record retry-projects npx playwright test retry --retries=1
record retry-github npx playwright test retry --retries=1 --reporter=github,dot
record retry-line npx playwright test retry --retries=1 --reporter=line
npm ls
