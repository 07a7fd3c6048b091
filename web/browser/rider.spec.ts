import { expect } from "@playwright/test";

import { phone, signIn, takeTask, test } from "./fixtures";
import { buyAnything, mutateAs } from "./shop";

test("a rider finds nobody home, goes back, and delivers with a photo", async ({ open }) => {
  const order = await buyAnything();
  await mutateAs("packer", `orderPack(orderNo: "${order.orderNo}")`);
  const rider = await signIn(await open("/rider/", phone), "rider1");
  const sheet = rider.getByRole("dialog");

  const card = await takeTask(rider, order.orderNo);
  await expect(card.getByRole("heading")).toContainText(order.street);
  await expect(card.getByRole("link", { name: "Navigate" })).toHaveAttribute("href", /to=121\.4812%2C31\.2226/);
  await card.getByRole("button", { name: "Pick up" }).tap();

  await card.getByRole("button", { name: "Call" }).tap();
  await expect(sheet.getByRole("link")).toHaveAttribute("href", "tel:13800138000");
  await sheet.getByRole("button", { name: "Back" }).tap();

  await card.getByRole("button", { name: "Nobody home" }).tap();
  await sheet.getByLabel("A note").fill("Back at noon");
  await sheet.getByRole("button", { name: "Report" }).tap();
  await card.getByRole("button", { name: "Try again" }).tap();
  await expect(sheet).toBeHidden();

  // The page may be dropped while the map is open.
  await expect(card).toContainText("Trying again");
  await rider.reload();
  await card.getByRole("button", { name: "Deliver" }).tap();
  await sheet.getByLabel("code").fill(order.handoverCode === "000000" ? "111111" : "000000");
  await sheet.getByRole("button", { name: "Confirm delivery" }).tap();
  await expect(sheet.getByRole("alert")).toContainText("code");

  await sheet.getByLabel("code").clear();
  await sheet
    .getByLabel("Take a photo")
    .setInputFiles({ name: "door.png", mimeType: "image/png", buffer: await rider.screenshot() });
  await expect(sheet.getByRole("button", { name: "Remove photo" })).toBeVisible();
  await sheet.getByRole("button", { name: "Confirm delivery" }).tap();
  await rider.getByRole("button", { name: "Done" }).tap();
  await expect(card).toContainText("Delivered with a photo");
  expect(await order.read()).toMatchObject({
    status: "DELIVERED",
    timeline: expect.arrayContaining([expect.objectContaining({ kind: "NOBODY_HOME", note: "Back at noon" })]),
  });
});

test("a rider cannot leave with an unpacked order, and can give it back", async ({ open }) => {
  const order = await buyAnything();
  const rider = await signIn(await open("/rider/", phone), "rider1");
  const card = await takeTask(rider, order.orderNo);
  await expect(card.getByRole("button", { name: "Pick up" })).toBeDisabled();
  await card.getByRole("button", { name: "Give back" }).tap();
  await rider.getByRole("button", { name: "Offer it to other riders" }).tap();
  await expect(card).toBeHidden();
  expect((await order.read()).deliveryTask?.status).toBe("PENDING");
});

test("the slower of two riders is told so, in Chinese", async ({ open }) => {
  const { orderNo } = await buyAnything();
  const rider = await signIn(await open("/rider/", { ...phone, locale: "zh-CN" }), "rider1");
  await rider.route("/graphql", async (route) => {
    const { query, variables } = route.request().postDataJSON() as { query: string; variables: { id: string } };
    if (query.includes("deliveryTaskClaim")) await mutateAs("rider2", `deliveryTaskClaim(id: "${variables.id}")`);
    await route.continue();
  });
  const card = rider.getByRole("article", { name: orderNo });
  await rider.getByRole("button", { name: "待接单" }).tap();
  await Promise.all([
    expect(rider.getByRole("status")).toContainText("骑手"),
    card.getByRole("button", { name: "接单" }).tap(),
  ]);
  await expect(card).toBeHidden();
});
