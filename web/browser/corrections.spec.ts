// Ways back from a mistake, and the news of a new order: on a touch tablet, with double taps and lost answers.

import { expect, type Page } from "@playwright/test";

import { loseNextAnswer, phone, signIn, tablet, takeTask, test } from "./fixtures";
import { applyForAfterSale, buy, mutateAs, stocked } from "./shop";

const pack = ({ orderNo, lines }: { orderNo: string; lines: { id: string }[] }, grams: number) =>
  mutateAs(
    "packer",
    `orderPack(orderNo: "${orderNo}", weights: [{ lineId: "${lines[0]?.id ?? ""}", grams: ${grams} }])`,
  );

const timelineOf = (page: Page) => page.getByRole("region", { name: "Timeline" });

test("a packed order is unpacked once, and the timeline and the audit log say who did what", async ({ open }) => {
  const { customer, id, name } = await stocked(5);
  const order = await buy(customer, id, 2);
  await pack(order, 950);
  const page = await signIn(await open(`/admin/orders/${order.orderNo}`, tablet), "owner");
  const dialog = page.getByRole("dialog");

  await page.getByRole("button", { name: "Unpack" }).tap();
  await expect(dialog).toContainText("What has been refunded stands");
  await dialog.getByLabel("Reason").fill("The wrong tray");
  await loseNextAnswer(page, "OrderUnpack");
  await dialog.getByRole("button", { name: "Send it back" }).dblclick();
  await expect(page.getByRole("button", { name: "Pack", exact: true })).toBeVisible();
  await expect(timelineOf(page).getByText("Unpacked")).toHaveCount(1);
  await expect(page.getByRole("button", { name: "Print labels" })).toBeHidden();

  await page.getByRole("button", { name: "Edit" }).tap();
  await dialog.getByLabel("Street and door").fill("测试路 9 号");
  await dialog.getByLabel("Point on the map").fill("121.4813, 31.2227");
  await dialog.getByRole("button", { name: "Save" }).tap();
  await expect(timelineOf(page)).toContainText(`${order.street} → 上海市 黄浦区 测试路 9 号`);
  await expect(timelineOf(page).getByRole("listitem").first()).toContainText("The customer");

  await page.goto(`/admin/audit?target=order:${order.orderNo}&action=orderPack`);
  await page.getByRole("button", { name: "Expand row" }).tap();
  await expect(page.getByRole("row", { name: /^Weights/ })).toContainText(`${name}, Grams 950`);
});

test("a rider reads the remark and calls again, and their goods are restocked only when they are back", async ({
  open,
}) => {
  const { customer, id, name } = await stocked(5);
  const order = await buy(customer, id, 2, "Do not ring <b>the bell</b>");
  await mutateAs("packer", `orderPack(orderNo: "${order.orderNo}")`);
  const available = async () => (await customer.category({ filter: { text: name } })).products.nodes[0]?.available;

  const rider = await signIn(await open("/rider/", phone), "rider1");
  const card = await takeTask(rider, order.orderNo);
  await expect(card).toContainText("Do not ring <b>the bell</b>");
  await card.getByRole("button", { name: "Pick up" }).tap();
  await card.getByRole("button", { name: "Nobody home" }).tap();
  await rider.getByRole("button", { name: "Report nobody home" }).tap();
  await expect(card).toContainText("Nobody was home");
  await card.getByRole("button", { name: "Call" }).tap();
  await expect(rider.getByRole("dialog").getByRole("link")).toHaveAttribute("href", "tel:13800138000");

  const page = await signIn(await open(`/admin/orders/${order.orderNo}`, tablet), "owner");
  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "Cancel order" }).tap();
  await dialog.getByLabel("Reason").fill("Nobody answers");
  await dialog.getByRole("button", { name: "Cancel the order" }).tap();
  await expect(page.getByRole("button", { name: "Record their return" })).toBeVisible();
  expect(await available()).toBe(3);

  await page.goto("/admin/");
  await page.getByRole("link", { name: /^Goods to come back [1-9]/ }).tap();
  await page.getByRole("link", { name: order.orderNo.slice(-6) }).tap();
  await page.getByRole("button", { name: "Record their return" }).tap();
  await dialog.getByRole("button", { name: "Record it" }).tap();
  await expect(dialog).toContainText("This is needed.");
  await dialog.getByText("Back and sound").tap();
  await loseNextAnswer(page, "OrderGoodsReturn");
  await dialog.getByRole("button", { name: "Record it" }).tap();
  await expect(page.getByRole("button", { name: "Record their return" })).toBeHidden();
  await expect.poll(available).toBe(5);
});

test("a new order rings and prints once, until somebody has seen it", async ({ open }) => {
  const page = await signIn(await open("/admin/pickup", tablet), "packer");
  const seen = page.getByRole("button", { name: /new · Seen$/ });
  await seen.tap(); // the sample shop has some
  await expect(seen).toBeHidden();

  await page.evaluate(() => {
    const heard = document.documentElement.dataset;
    AudioContext.prototype.resume = () => Promise.resolve(void (heard.rang = "yes"));
    window.print = () => void (heard.prints = String(Number(heard.prints ?? 0) + 1));
  });
  await page.getByRole("button", { name: "Menu" }).tap();
  await page.getByRole("button", { name: /^Account/ }).tap();
  await page.getByRole("menuitemcheckbox", { name: "Print their tickets here" }).tap();
  await page.getByRole("link", { name: "Orders", exact: true }).tap();

  const office = await signIn(await open("/admin/products"), "owner");
  const { customer, id } = await stocked(5);
  const first = await buy(customer, id, 1);
  await expect(page.locator("html")).toHaveAttribute("data-rang", "yes");
  await expect(page.locator(".paper article")).toContainText([first.orderNo]);
  const second = await buy(customer, id, 1);
  await expect(page.locator(".paper article")).toContainText([second.orderNo]);
  await expect(page.locator(".paper article")).toHaveCount(1);
  await expect(page.locator("html")).toHaveAttribute("data-prints", "2");

  await office.getByRole("button", { name: "2 new · Seen" }).dblclick();
  await expect(seen).toBeHidden();
  for (const order of [first, second]) {
    expect((await order.read()).timeline.filter(({ kind }) => kind === "ACKNOWLEDGED")).toHaveLength(1);
  }
});

test("an after-sale is found by its goods, and its refund waits for the bill unless staff send it", async ({
  open,
}) => {
  const { customer, id, name } = await stocked(5);
  const order = await buy(customer, id, 3);
  await pack(order, 1450);
  await applyForAfterSale(customer, order, 1);

  const page = await signIn(await open("/admin/after-sales", tablet), "owner");
  await page.getByRole("searchbox").fill(name);
  await page.keyboard.press("Enter");
  await expect(page.getByText("1 in all", { exact: true })).toBeVisible();
  await page.getByRole("button", { name: "Grant", exact: true }).tap();
  await page.getByRole("button", { name: "Grant the after-sale" }).tap();
  await page.getByRole("button", { name: "Wait for the bill" }).tap();
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await page.getByRole("link", { name: "One too many" }).tap();
  await expect(page.getByText("It waits for the bill")).toBeVisible();
  await page.getByRole("button", { name: "Send now" }).tap();
  await page.getByRole("dialog").getByRole("button", { name: "Send now" }).tap();
  await expect(page.getByText("It waits for the bill")).toBeHidden();
});
