// What the shell and the tables show.

import { expect } from "@playwright/test";

import { signIn, test } from "./fixtures";
import { mutateAs, password } from "./shop";

/** WCAG's relative luminance of "rgb(1, 2, 3)". */
function luminance(colour: string) {
  const channels = (colour.match(/\d+/g) ?? []).map((digits) => Number(digits) / 255);
  const [red = NaN, green = NaN, blue = NaN] = channels.map((c) =>
    c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

test("tables with actions show all their columns at 1280 and 820 pixels", async ({ open }) => {
  const page = await signIn(await open("/admin/coupons"), "owner");
  for (const screen of [
    "coupons",
    "dispatch",
    "flash-sales",
    "products",
    "batches",
    "orders",
    "refunds?view=all",
    "after-sales",
    "customers",
    "audit",
  ]) {
    await page.goto(`/admin/${screen}`);
    await expect(page.locator(".ant-table-row").first()).toBeVisible();
    for (const width of [1280, 820]) {
      await page.setViewportSize({ width, height: 900 });
      await expect(page.getByRole("complementary")).toBeVisible({ visible: width === 1280 });
      const hidden = await page
        .locator(".ant-table-content")
        .evaluateAll((tables) => tables.map((table) => table.scrollWidth - table.clientWidth));
      expect.soft(Math.max(...hidden), `${screen} at ${width}`).toBe(0);
    }
  }
});

test("status tags have a contrast of 4.5:1", async ({ open }) => {
  const page = await signIn(await open("/admin/coupons"), "owner");
  const tag = page.locator(".ant-tag-green").first();
  await expect(tag).toBeVisible();
  for (const tone of ["green", "orange", "blue", "red"]) {
    const { color, backgroundColor } = await tag.evaluate((green, name) => {
      const copy = green.cloneNode(true) as Element;
      copy.classList.replace("ant-tag-green", `ant-tag-${name}`);
      green.after(copy);
      const style = getComputedStyle(copy);
      return { color: style.color, backgroundColor: style.backgroundColor };
    }, tone);
    expect((luminance(backgroundColor) + 0.05) / (luminance(color) + 0.05), tone).toBeGreaterThanOrEqual(4.5);
  }
});

test("a changed role takes effect without a reload", async ({ open }) => {
  await mutateAs("owner", `staffRoleCreate(input: { name: "Trainee", permissions: [CATALOG] })`);
  const owner = await signIn(await open("/admin/staff"), "owner");
  await owner.getByRole("button", { name: "Add staff" }).click();
  const dialog = owner.getByRole("dialog");
  for (const [label, text] of Object.entries({ Name: "Newcomer", Username: "newcomer", "New password": password })) {
    await dialog.getByLabel(label, { exact: true }).fill(text);
  }
  await dialog.getByLabel("Role", { exact: true }).click();
  await owner.getByRole("option", { name: "Trainee" }).click();
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(dialog).toBeHidden();

  const newcomer = await signIn(await open("/admin/products"), "newcomer");
  await expect(newcomer.getByRole("button", { name: "New product" })).toBeVisible();
  await owner.getByRole("tab", { name: "Roles" }).click();
  await owner
    .getByRole("row", { name: /^Trainee/ })
    .getByRole("button", { name: "Edit" })
    .click();
  await dialog.getByLabel(/^Marketing/).check();
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(newcomer.getByRole("menu").getByRole("link", { name: "Coupons" })).toBeVisible();
});
