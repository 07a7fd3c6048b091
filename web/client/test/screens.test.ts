import assert from "node:assert/strict";
import { test } from "node:test";

import { backstage, Phone, shop } from "./shop";

const { productId, categoryId, rewardId } = shop;

test("a customer goes through every screen", async () => {
  const client = new Phone().launch();

  const home = await client.home();
  assert.deepEqual([home.categories[0]?.id, home.popular.nodes[0]?.id], [categoryId, productId]);
  assert.equal((await client.category({ categoryId, sort: "PRICE_ASC" })).products.nodes[0]?.id, productId);
  await backstage("work");
  assert.equal((await client.search({ query: "wuhua", filter: { categoryId } })).search.nodes[0]?.id, productId);
  assert.match((await client.searchSuggestions({ query: "五花" })).searchSuggestions.join(), /五花肉/);
  assert.equal((await client.product({ id: productId })).product?.price, 3980);
  const coupon = await client.couponClaim({ templateId: home.couponOffers[0]?.id ?? "" });

  await client.cartAdd({ productId });
  await client.cartSet({ productId, quantity: 3 });
  assert.equal((await client.cartAcceptPrices()).subtotal, 3 * 3800);

  const address = { contact: "Li", phone: "13800138000", detail: "1 Sample Road" };
  const { id } = await client.addressCreate(address);
  await client.addressUpdate(id, { ...address, detail: "2 Sample Road" });
  assert.equal((await client.account()).me?.addresses[0]?.detail, "2 Sample Road");

  const quote = await client.checkout({
    fulfilment: "PICKUP",
    lines: [{ productId, quantity: 3 }],
    couponId: coupon.id,
  });
  const { orderNo, total } = await client.orderPlace(quote, { fromCart: true, remark: "Thin slices" });
  assert.equal(total, 3 * 3800 - 500);
  assert.deepEqual((await client.cart()).cart.lines, []);
  assert.equal((await client.pay(orderNo)).outcome, "PAID");
  assert.equal((await client.orders({ status: "PAID" })).orders.nodes[0]?.orderNo, orderNo);

  await backstage(`pack/${orderNo}`);
  await backstage(`hand-over/${orderNo}`);
  const photo = await client.upload("AFTER_SALE", shop.picture);
  const complaint = await client.afterSaleApply({
    orderNo,
    type: "COMPLAINT",
    reason: "Thick slices",
    imageIds: [photo.id],
  });
  await client.afterSaleReply({ id: complaint.id, text: "Never mind" });
  const [listed] = (await client.afterSales()).afterSales.nodes;
  assert.deepEqual([listed?.images.length, listed?.replies[0]?.text], [1, "Never mind"]);
  assert.equal((await client.afterSaleWithdraw({ id: complaint.id })).status, "WITHDRAWN");

  assert.equal((await client.orderComplete({ orderNo })).status, "COMPLETED");
  await backstage("work");
  assert.equal((await client.points()).me?.points.available, 109);
  const [reward] = (await client.rewards()).rewards.nodes;
  assert.equal(reward?.id, rewardId);
  await assert.rejects(client.rewardRedeem({ ...reward, points: 90 }), { code: "PRICE_CHANGED" });
  assert.equal((await client.rewardRedeem(reward)).points, 100);

  const { order } = await client.order({ orderNo });
  await client.reviewCreate({ orderNo, lineId: order?.lines[0]?.id ?? "", rating: 4, text: "Fresh" });
  await backstage("work");
  assert.equal((await client.productReviews({ id: productId })).product?.reviews.nodes[0]?.text, "Fresh");
  assert.equal((await client.orderAgain({ orderNo })).lines[0]?.quantity, 3);
});
