// An order's way from the bench to the customer, with slips, double taps, lost answers and changes on the way.

import assert from "node:assert/strict";

import { expect, type Page } from "@playwright/test";

import { phone, signIn, tablet, takeTask, test } from "./fixtures";
import { applyForAfterSale, buy, grant, mutateAs, stocked } from "./shop";

async function printed(page: Page, button: string) {
  await page.evaluate(() => {
    window.print = () => undefined;
  });
  await page.getByRole("button", { name: button }).click();
  return page.locator(".paper article");
}

test("the bench waits for its queue, packs nothing under a held Enter, and tells of after-sales and refunds", async ({
  open,
}) => {
  const { customer, id, name } = await stocked(2, 5);
  const order = await buy(customer, id, 4);
  const packer = await signIn(await open("/admin/pickup", tablet), "packer");

  await test.step("a number that is begun before the queue has loaded opens its own order", async () => {
    let load: () => void = () => undefined;
    const held = new Promise<void>((resolve) => (load = resolve));
    await packer.route("**/graphql", async (route) => {
      if (route.request().postData()?.includes("query PackingQueue")) await held;
      await route.continue();
    });
    await packer.goto("/admin/bench");
    await expect(packer.getByPlaceholder("Scan")).toBeVisible();
    await packer.keyboard.type(order.orderNo.slice(-6));
    load();
    await expect(packer.getByRole("button", { name: "Next order" })).toBeVisible();
    await packer.keyboard.press("Enter");
    await expect(packer).toHaveURL(new RegExp(`${order.orderNo}$`));
  });

  await test.step("Enter, held or pressed again and again, packs nothing unweighed", async () => {
    await expect(packer.getByLabel(`Weight of ${name}`)).toBeFocused();
    for (let i = 0; i < 10; i++) await packer.keyboard.down("Enter");
    await packer.keyboard.up("Enter");
    await expect(packer.getByRole("button", { name: "Finish packing" })).toBeFocused();
    await packer.keyboard.press("Enter");
    await expect(packer.getByRole("dialog")).toContainText("Nothing has been weighed");
    await expect(packer.getByRole("button", { name: "Go back" })).toBeFocused();
    await packer.keyboard.press("Enter");
    await expect(packer.getByRole("dialog")).toBeHidden();
    expect(await order.read()).toMatchObject({ status: "PAID" });
  });

  await test.step("an after-sale shows, and its grant must be acknowledged", async () => {
    const opened = await applyForAfterSale(customer, order, 1);
    await expect(packer.getByRole("note").filter({ hasText: "open after-sale" })).toContainText("One too many");
    await grant(opened.id);
    await expect(packer.getByRole("alert").filter({ hasText: "×4 → ×3" })).toBeVisible();
    await expect(packer.getByRole("button", { name: "Finish packing" })).toBeDisabled();
    await packer.getByRole("button", { name: "Checked" }).tap();
    await expect(packer.getByRole("button", { name: "Finish packing" })).toBeEnabled();
    await packer.getByLabel(`Weight of ${name}`).fill("1510");
    await packer.getByRole("button", { name: "Finish packing" }).tap();
  });

  await test.step("the labels and the ticket leave the refunded unit out", async () => {
    await expect(await printed(packer, "Print labels")).toContainText([
      /×1All 3 together: 1510 g/,
      /×2All 3 together: 1510 g/,
    ]);
    await expect(await printed(packer, "Print ticket")).toContainText(["Refunded -¥40.00"]);
  });
});

test("pickup has a refunded unit taken out, and knows its own hand-over after a lost answer", async ({ open }) => {
  const { customer, id } = await stocked(5);
  const { orderNo } = await customer.orderPlace(
    await customer.checkout({ fulfilment: "PICKUP", lines: [{ productId: id, quantity: 2 }] }),
  );
  await customer.pay(orderNo);
  const read = async () => (await customer.order({ orderNo })).order ?? assert.fail("the order is gone");
  await expect.poll(read).toMatchObject({ handoverCode: expect.any(String) });
  await mutateAs("owner", `orderPack(orderNo: "${orderNo}")`);
  const order = await read();

  const page = await signIn(await open("/admin/pickup", tablet), "packer");
  const scan = async () => {
    await page.getByPlaceholder("Pickup code").fill(order.handoverCode ?? "");
    await page.keyboard.press("Enter");
  };
  await scan();
  await expect(page.getByRole("heading", { name: "×2" })).toBeVisible();
  await grant((await applyForAfterSale(customer, order, 1)).id);
  await expect(page.getByText("Take 1 out of the parcel")).toBeVisible();
  await expect(page.getByRole("heading", { name: "×1" })).toBeVisible();

  await page.route("**/graphql", async (route) => {
    if (!route.request().postData()?.includes("mutation PickupRedeem")) return route.continue();
    await route.fetch();
    return route.fulfill({ body: "" });
  });
  await page.getByRole("button", { name: "Hand over" }).tap();
  await expect(page.getByRole("button", { name: "Hand over" })).toBeHidden();
  await expect(page.getByRole("alert")).toHaveText("Handed over");
  await scan();
  await expect(page.getByRole("alert")).toContainText("This code is spent");
});

test("Refund and Grant pay no other amount than they show, and an order leads on and can be readdressed", async ({
  open,
}) => {
  const { customer, id } = await stocked(5);
  const order = await buy(customer, id, 2);
  const { orderNo, total } = order;
  await mutateAs("owner", `orderPack(orderNo: "${orderNo}")`);
  await applyForAfterSale(customer, order, 1);
  const owner = await signIn(await open(`/admin/orders?q=${encodeURIComponent("张三")}`), "owner");
  const dialog = owner.getByRole("dialog");
  await expect(owner.getByRole("alert")).toContainText("Orders are not found by name");

  await owner.goto(`/admin/orders/${orderNo}`);
  await expect(owner.locator('a[href^="/admin/customers/"]')).toBeVisible();
  await expect(owner.getByRole("button", { name: "Print labels" })).toBeVisible();
  await owner.getByRole("button", { name: "Edit" }).click();
  await dialog.getByLabel("Street and door").fill("测试路 9 号");
  await dialog.getByLabel("Point on the map").fill("121.4813，31.2227");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(dialog).toBeHidden();
  expect(await order.read()).toMatchObject({ address: { district: "黄浦区", detail: "测试路 9 号" } });

  await owner.getByRole("button", { name: "Refund", exact: true }).click();
  await dialog.getByLabel("Amount").fill(String(total / 100));
  await dialog.getByLabel("Reason").fill("Sorry");
  await dialog.getByRole("button", { name: "Send refund" }).click();
  await expect(dialog.getByLabel("Amount")).toHaveAttribute("aria-invalid", "true");
  await dialog.getByRole("button", { name: "Go back" }).click();
  expect(await order.read()).toMatchObject({ refunds: [] });

  await mutateAs(
    "owner",
    `orderUnpack(orderNo: "${orderNo}", reason: "Not weighed")`,
    `orderPack(orderNo: "${orderNo}", weights: [{ lineId: "${order.lines[0]?.id ?? ""}", grams: 900 }])`,
  );
  await owner.getByRole("link", { name: "One too many" }).click();
  await owner.getByRole("button", { name: "Grant", exact: true }).click();
  await expect(dialog.getByLabel("Amount")).toHaveValue("36.00");
  await dialog.getByLabel("Amount").fill("40");
  await dialog.getByRole("button", { name: "Grant the after-sale" }).click();
  await expect(dialog).toContainText("At most ¥36.00");
  expect(await order.read()).toMatchObject({ afterSales: [{ status: "APPLIED" }] });
});

test("Paid another way is offered only once WeChat has let go of the money", async ({ open }) => {
  const { customer, id } = await stocked(1);
  const order = await buy(customer, id, 1);
  const { orderNo } = order;
  const merchant = await open("/demo/wechat/merchant");
  const payment = merchant.getByRole("region", { name: orderNo });
  async function holdRefunds(on: boolean) {
    await merchant.getByLabel("Hold new refunds").setChecked(on);
    await merchant.getByRole("button", { name: "Save" }).click();
  }
  await holdRefunds(true);
  try {
    await mutateAs(
      "owner",
      `orderRefund(input: { orderNo: "${orderNo}", amount: 100, reason: "Sorry", idempotencyKey: "${orderNo}" })`,
    );
    await expect.poll(order.read).toMatchObject({ refunds: [{ status: "PROCESSING" }] });
  } finally {
    await holdRefunds(false);
  }
  await payment.getByRole("button", { name: "Make it abnormal" }).click();

  const owner = await signIn(await open("/admin/refunds"), "owner");
  const row = owner.getByRole("row").filter({ hasText: orderNo });
  const settle = row.getByRole("button", { name: "Paid another way" });
  await expect(row).toContainText("Cannot be paid");
  await expect(settle).toBeHidden();

  await payment.getByRole("button", { name: "Return to the merchant" }).click();
  await expect(settle).toBeVisible();
  await settle.click();
  await owner.getByLabel("How it was paid").fill("In cash");
  await owner.getByRole("button", { name: "Record it" }).click();
  await expect.poll(order.read).toMatchObject({ refunds: [{ status: "SETTLED_OFFLINE" }] });
});

test("Today counts the redemptions and reviews that wait, and leads to them", async ({ open }) => {
  const owner = await signIn(await open("/admin/"), "owner");
  await expect(owner.getByRole("link", { name: /^Reviews waiting \d+$/ })).toBeVisible();
  await owner.getByRole("link", { name: /^Redemptions waiting \d+$/ }).click();
  await expect(owner.getByRole("tab", { name: "Redemptions", selected: true })).toBeVisible();
});

test("the audit log shows a slot's times on the shop's clock", async ({ open, request }) => {
  const answer = await request.post("/graphql", { data: { query: "{ timeZone }" } });
  const { timeZone } = ((await answer.json()) as { data: { timeZone: string } }).data;
  const day = new Date(Date.now() + 40 * 86_400_000).toISOString().slice(0, 10);
  await mutateAs(
    "owner",
    `deliverySlotCreate(input: { startsAt: "${day}T01:10:00Z", endsAt: "${day}T02:10:00Z", capacity: 1 })`,
  );
  const owner = await signIn(await open("/admin/audit?action=deliverySlotCreate"), "owner");
  await owner.getByRole("button", { name: "Expand row" }).first().click();
  const ends = new Date(`${day}T02:10:00Z`).toLocaleTimeString("en-GB", { timeZone, timeStyle: "short" });
  await expect(owner.getByRole("row", { name: /^Ends/ })).toContainText(ends);
});

test("a double tap takes one order, and its rider is told when it is moved, reassigned or cancelled", async ({
  open,
}) => {
  const { customer, id } = await stocked(5);
  const [first, second] = [await buy(customer, id, 1), await buy(customer, id, 1)];
  await mutateAs("owner", `orderPack(orderNo: "${first.orderNo}")`, `orderPack(orderNo: "${second.orderNo}")`);
  const rider = await signIn(await open("/rider/", phone), "rider2");
  const owner = await signIn(await open(`/admin/orders/${first.orderNo}`), "owner");
  const card = rider.getByRole("article", { name: first.orderNo });
  const sheet = rider.getByRole("dialog");
  const reread = () => rider.getByRole("button", { name: "Mine" }).tap();

  await test.step("the second tap finds the same order", async () => {
    const takes = new Set<string | null>();
    rider.on("request", (request) => {
      if (request.postData()?.includes("mutation Take")) takes.add(request.postData());
    });
    await rider.getByRole("button", { name: "To claim" }).tap();
    const button = card.getByRole("button", { name: "Claim" });
    await button.scrollIntoViewIfNeeded();
    const { x, y } = (await button.boundingBox()) ?? assert.fail("there is no button");
    await rider.mouse.dblclick(x + 20, y + 20, { delay: 120 });
    await expect(card).toBeHidden();
    expect(takes.size).toBe(1);
  });

  await test.step("a new address must be acknowledged", async () => {
    await reread();
    await card.getByRole("button", { name: "Pick up" }).tap();
    await expect(card).toContainText("On the way");
    await expect(owner.getByRole("region", { name: "Timeline" })).toContainText("Left the shop");
    await owner.getByRole("button", { name: "Edit" }).click();
    await owner.getByLabel("Street and door").fill("测试路 7 号");
    await owner.getByLabel("Point on the map").fill("121.4813, 31.2227");
    await owner.getByRole("button", { name: "Save" }).click();
    await expect(owner.getByRole("dialog")).toBeHidden();
    await reread();
    await expect(card.getByRole("alert")).toContainText("测试路 7 号");
    await card.getByRole("button", { name: "Understood" }).tap();
  });

  await test.step("a cancellation shows on the open sheet, and outlasts a reload", async () => {
    await card.getByRole("button", { name: "Deliver" }).tap();
    await owner.getByRole("button", { name: "Cancel order" }).click();
    await expect(owner.getByRole("dialog")).toContainText("has the goods");
    await owner.getByRole("dialog").getByLabel("Reason").fill("Out of ice");
    await owner.getByRole("button", { name: "Cancel the order" }).click();
    await expect(sheet).toContainText("cancelled. Do not hand it over");
    await expect(sheet.getByRole("button", { name: "Confirm" })).toBeHidden();
    await rider.reload();
    await expect(card).toContainText("bring it back");
    await card.getByRole("button", { name: "Understood" }).tap();
    await expect(card).toBeHidden();
  });

  await test.step("an order that is given to another rider says so", async () => {
    const other = await takeTask(rider, second.orderNo);
    await other.getByRole("button", { name: "Pick up" }).tap();
    await expect(other).toContainText("On the way");
    await owner.goto("/admin/dispatch?status=PICKED_UP");
    await owner
      .getByRole("row")
      .filter({ hasText: second.orderNo.slice(-6) })
      .getByRole("button", { name: "Reassign" })
      .click();
    await expect(owner.getByRole("dialog")).toContainText("has the goods");
    await owner.getByRole("radio", { disabled: false }).first().check();
    await owner.getByRole("button", { name: "Give to this rider" }).click();
    await expect(owner.getByRole("dialog")).toBeHidden();
    await reread();
    await expect(other.getByRole("alert")).toContainText("no longer yours");
  });
});
