// What the kit promises of every form, tried on the owner's screens.

import { type BrowserContextOptions, expect, type Locator, type Page } from "@playwright/test";

import { phone, signIn, test } from "./fixtures";
import { mutateAs } from "./shop";

const touchTablet: BrowserContextOptions = { viewport: { width: 820, height: 1180 }, isMobile: true, hasTouch: true };
const year = String(new Date().getFullYear() + 1);

const button = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true });
const field = (within: Page | Locator, label: string) => within.getByLabel(label, { exact: true });
const row = (page: Page, text: string) => page.getByRole("row").filter({ hasText: text });
const question = (page: Page) => page.getByRole("dialog").filter({ hasText: "Is this right?" });

async function fill(page: Page, fields: Record<string, string>) {
  for (const [label, text] of Object.entries(fields)) await field(page.getByRole("dialog"), label).fill(text);
}

async function newCoupon(page: Page, fields: Record<string, string>) {
  await button(page, "New coupon").click();
  await fill(page, { "Amount off": "5", "How many in all": "10", ...fields });
}

/** Collects the mutations that a page sends under a name. */
function sent(page: Page, mutation: string) {
  const bodies: string[] = [];
  page.on("request", (request) => {
    const body = request.postData();
    if (body?.includes(`mutation ${mutation}(`)) bodies.push(body);
  });
  return bodies;
}

test("dates that are tapped are saved, and can be changed until a coupon is issued", async ({ open }) => {
  const page = await signIn(await open("/admin/coupons", touchTablet), "owner");
  await newCoupon(page, { Name: "Tapped", Starts: `${year}-03-01`, Ends: `${year}-03-02 12:00` });
  await field(page, "Starts").tap();
  await page.locator(`td[title="${year}-03-05"]`).tap();
  await expect(button(page, "Next month")).toBeHidden();
  await field(page, "Ends").tap();
  await button(page, "Next month").tap();
  await expect(field(page, "Ends")).toHaveValue(`${year}-03-02 12:00`);
  await page.locator(`td[title="${year}-04-20"]`).tap();
  await button(page, "Save").tap();
  await expect(row(page, "Tapped")).toContainText(`From ${year}-03-05 00:00Until ${year}-04-20 23:59`);

  await button(row(page, "Tapped"), "Edit").tap();
  await field(page, "Ends").tap();
  await field(page, "Time of day").tap();
  await field(page, "Time of day").fill("18:30");
  await page.locator(`td[title="${year}-04-21"]`).tap();
  await button(page, "Save").tap();
  await expect(row(page, "Tapped")).toContainText(`Until ${year}-04-21 18:30`);
});

test("a phone shows the whole picker, in a dialog too", async ({ open }) => {
  const page = await signIn(await open("/admin/slots", phone), "owner");
  await button(page, "Add a single slot").tap();
  for (const label of ["Starts", "Ends", "Cut-off"]) {
    await field(page, label).tap();
    await button(page, "Next year").tap();
    for (const corner of ["Previous year", "Clear"]) await expect(button(page, corner)).toBeInViewport({ ratio: 1 });
    await page.locator("td[title$='-15']").tap();
    await expect(field(page, label)).toHaveValue(label === "Ends" ? /-15 23:59$/ : /-15 00:00$/);
    await expect(page.getByRole("tooltip")).toBeHidden();
  }
});

test("what is typed is saved, or its field says why not", async ({ open }) => {
  const page = await signIn(await open("/admin/coupons"), "owner");
  const creations = sent(page, "CouponTemplateCreate");
  await newCoupon(page, { Name: "Typed" });
  await field(page, "Starts").click();
  await expect(button(page, "Next month")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, "Next month")).toBeHidden();

  for (const [label, wrong, why, right] of [
    ["Amount off", "39，80", /comma/, "３９。８"],
    ["Minimum spend", "2,50", /comma/, "1,250"],
    ["How many in all", "2,5", /whole number/, "２５"],
    ["Days that each one lasts", "1.5", /whole number/, ""],
    ["Starts", `${year}-02-30`, /Write a date/, `${year}年2月3日 9:30`],
    ["Ends", `3/4/${year}`, /Write a date/, `${year}/12/28`],
  ] as const) {
    await field(page, label).clear();
    await field(page, label).pressSequentially(wrong);
    await button(page, "Save").click();
    await expect(field(page, label)).toBeFocused();
    await expect(field(page, label)).toHaveValue(wrong);
    await expect(field(page, label)).toHaveAccessibleDescription(why);
    await field(page, label).fill(right);
  }
  await page.keyboard.press("Enter");
  await expect(row(page, "Typed")).toContainText(
    new RegExp(`¥39.80 off from ¥1,250.00.*25 / 25.*${year}-02-03 09:30.*${year}-12-28 23:59`),
  );
  expect(creations).toHaveLength(1);
});

test("a likely slip is asked about, and Enter does not answer", async ({ open }) => {
  await mutateAs("owner", `productCreate(input: { code: "SLIP", name: "Slippery eel", price: 3980, status: ACTIVE })`);
  const page = await signIn(await open("/admin/products?q=SLIP"), "owner");
  const updates = sent(page, "ProductUpdate");
  await button(row(page, "SLIP"), "Edit").click();
  for (const [price, words] of [
    ["0", "pay nothing"],
    ["398", "¥398.00 is far from"],
    ["3.98", "¥3.98 is far from"],
  ] as const) {
    await fill(page, { Price: price });
    await page.keyboard.press("Enter");
    await expect(question(page)).toContainText(words);
    await expect(button(question(page), "Go back")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(question(page)).toBeHidden();
  }
  expect(updates).toEqual([]);
  await button(page, "Save").click();
  await button(page, "Yes, it is right").click();
  await expect(row(page, "SLIP")).toContainText("¥3.98");

  await page.goto("/admin/coupons");
  await newCoupon(page, {
    Name: "Slipped",
    "Amount off": "500",
    "Minimum spend": "50",
    Starts: "2020-01-01",
    Ends: "2020-01-31",
  });
  await field(page, "And these products").fill("SLIP");
  await page.getByRole("option", { name: "Slippery eel" }).click();
  await field(page, "Name").click();
  await button(page, "Save").click();
  await expect(question(page)).toContainText(/¥500.00 off from ¥50.00.*2020-01-31 23:59, has passed/);
  await button(page, "Yes, it is right").click();
  await button(row(page, "Slipped"), "On some goods").click();
  await expect(page.getByRole("tooltip")).toHaveText("Slippery eel");
});

test("saving again after a lost answer makes one coupon", async ({ open }) => {
  const page = await signIn(await open("/admin/coupons"), "owner");
  let lost = false;
  await page.route("**/graphql", async (route) => {
    if (lost || !route.request().postData()?.includes("mutation CouponTemplateCreate")) return route.continue();
    lost = true;
    await route.fetch();
    return route.fulfill({ body: "" });
  });
  await newCoupon(page, { Name: "Retried" });
  await button(page, "Save").click();
  await expect(page.getByText("The server cannot be reached")).toBeVisible();

  await fill(page, { "Amount off": "6" });
  await button(page, "Save").click();
  await expect(page.getByText("Your earlier try was saved")).toBeVisible();
  await fill(page, { "Amount off": "5" });
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(row(page, "Retried")).toHaveCount(1);
  await page.unrouteAll({ behavior: "wait" });
});

test("only its button sends a form with a warning, and a double tap does one thing", async ({ open }) => {
  const page = await signIn(await open("/admin/slots", touchTablet), "owner");
  const closings = sent(page, "DayClose");
  await button(page, "Close a day").tap();
  await fill(page, { Day: `${year}/1/1` });
  await page.keyboard.press("Enter");
  await expect(page.getByText("Enter in a field does not send this")).toBeVisible();
  await page.keyboard.down("Enter");
  await button(page, "Close the day").focus();
  await page.keyboard.down("Enter"); // still held
  await page.keyboard.up("Enter");
  await page.keyboard.type("690123456789"); // a scanner, which does not wait for the page between its last keys
  await Promise.all([page.keyboard.down("2"), page.keyboard.down("Enter")]);
  await page.keyboard.up("2");
  await page.keyboard.up("Enter");
  await button(page, "Go back").tap();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(closings).toEqual([]);

  await page.goto("/admin/coupons");
  const [creations, updates] = [sent(page, "CouponTemplateCreate"), sent(page, "CouponTemplateUpdate")];
  await newCoupon(page, { Name: "Doubled" });
  await button(page, "Save").dblclick();
  await expect(page.getByRole("dialog")).toBeHidden();

  // The second click comes when Stop has become Resume.
  await button(row(page, "Doubled"), "Stop").click();
  await button(row(page, "Doubled"), "Resume").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.reload();
  await expect(row(page, "Doubled")).toContainText("Stopped");
  expect([creations.length, updates.length]).toEqual([1, 1]);
});

test("an empty slot is removed", async ({ open }) => {
  const page = await signIn(await open("/admin/slots", touchTablet), "owner");
  await button(page, "Add a single slot").tap();
  await fill(page, { Starts: `${year}-06-01 9:00`, Ends: `${year}-06-01 11:00`, "Orders at most": "5" });
  await button(page, "Save").tap();
  const day = page.getByRole("group", { name: `${year}-06-01` });
  await day.getByRole("button", { name: "Remove" }).tap();
  await button(page.getByRole("dialog"), "Remove").tap();
  await expect(day).toBeHidden();
});
