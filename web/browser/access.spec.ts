import { expect } from "@playwright/test";

import { signIn, tablet, test } from "./fixtures";

test("the owner sees wrong passwords, retries parked events and finds the orders that WeChat waits for", async ({
  open,
}) => {
  const page = await open("/admin/audit", tablet);
  await page.request.post("/graphql", {
    data: { query: `mutation { staffLogin(username: "clerk", password: "a guess") { userErrors { code } } }` },
  });
  await signIn(page, "owner");
  await expect(page.getByRole("row").filter({ hasText: "Gave a wrong password" }).first()).toContainText(
    "Not signed in",
  );

  await page.goto("/admin/parked-events");
  await page.getByRole("button", { name: "Retry all" }).tap();
  await expect(page.getByText("All are queued again")).toBeVisible();

  await page.goto("/admin/");
  await page.getByRole("link", { name: "Near WeChat's deadline" }).click();
  await expect(page.getByRole("checkbox", { name: "Near WeChat's deadline" })).toBeChecked();
  await expect(page.getByRole("alert")).toContainText("48 hours");
});
