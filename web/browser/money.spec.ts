// Money that moves at WeChat without the shop's asking.

import { expect } from "@playwright/test";

import { loseNextAnswer, signIn, tablet, test } from "./fixtures";
import { buyAnything } from "./shop";

test("a refund from the merchant console holds its order until the owner records it", async ({ open }) => {
  const { orderNo } = await buyAnything();
  const merchant = await open(`/demo/wechat/merchant?search=${orderNo}`);
  const payment = merchant.getByRole("region", { name: orderNo });
  await payment.getByLabel("Amount to refund").fill("1.5");
  await payment.getByRole("button", { name: "Refund" }).click();
  const refundNo = await payment.locator("dt:text-is('商户退款单号') + dd").innerText();

  const page = await signIn(await open(`/admin/orders/${orderNo}`, tablet), "owner");
  await page.getByRole("button", { name: "Ask WeChat" }).tap();
  await expect(page.getByRole("alert").filter({ hasText: "a refund made outside Larder" })).toBeVisible();

  await page.goto("/admin/");
  await page.getByRole("link", { name: "Outside refunds to record 1" }).click();
  await page.getByRole("button", { name: "Record it" }).click();
  const record = page.getByRole("button", { name: "Ask WeChat and record" });
  await page.getByRole("dialog").getByLabel("Refund number").fill(refundNo.slice(1));
  await record.tap();
  await expect(page.getByRole("dialog")).toContainText("WeChat has no refund of this order under that number");
  await page.getByRole("dialog").getByLabel("Refund number").fill(refundNo);
  await loseNextAnswer(page, "OutsideRefundRecord");
  await record.press("Enter");
  await expect(page.getByText("No outside refund waits to be recorded")).toBeVisible();

  await page.goto(`/admin/orders/${orderNo}`);
  await expect(page.getByRole("alert").filter({ hasText: "¥1.50 was refunded outside Larder" })).toBeVisible();
});

test("the owner refunds a payment that has no order", async ({ open }) => {
  const merchant = await open("/demo/wechat/merchant");
  await merchant.getByLabel("Amount to take").fill("12.34");
  await merchant.getByRole("button", { name: "With no order" }).click();

  const page = await signIn(await open("/admin/reconciliation?tab=unmatched", tablet), "owner");
  const row = page.getByRole("row").filter({ hasText: "12.34" });
  await loseNextAnswer(page, "UnmatchedPaymentRefund");
  await row.getByRole("button", { name: "Refund", exact: true }).tap();
  await page.getByRole("dialog").getByRole("button", { name: "Refund", exact: true }).dblclick();
  await page.getByText("Show those dealt with").click();
  await expect(row).toContainText("Refunded");
});
