import assert from "node:assert/strict";
import { test } from "node:test";

import { backstage, failing, Phone, shop } from "./shop";

test("first calls share one sign-in, which outlives the launch", async () => {
  const phone = new Phone();
  const client = phone.launch();
  const [{ me }] = await Promise.all([client.account(), client.cart(), client.home()]);
  assert.equal((await phone.launch().account()).me?.id, me?.id);
  assert.equal(phone.count("SignIn"), 1);
});

test("calls that are refused together share one refresh, and each takes effect once", async () => {
  const phone = new Phone();
  const client = phone.launch();
  await client.cart();
  await backstage("advance/16m");
  await Promise.all([1, 2, 3, 4].map(() => client.cartAdd({ productId: shop.productId })));
  assert.equal((await client.cart()).cart.lines[0]?.quantity, 4);
  assert.deepEqual([phone.count("SignIn"), phone.count("Refresh")], [1, 1]);
});

test("an old token is renewed before the catalog can take it for none", async (t) => {
  const phone = new Phone();
  const client = phone.launch();
  await client.home();
  await backstage("advance/16m");
  const later = Date.now() + 16 * 60_000;
  t.mock.method(Date, "now", () => later);
  assert.equal((await client.product({ id: shop.productId })).product?.memberPrice, 3800);
  assert.deepEqual(phone.sent, ["SignIn", "Home", "Refresh", "Product"]);
});

test("a refresh whose answer is lost is not sent again", async () => {
  const phone = new Phone();
  const client = phone.launch();
  const { me } = await client.account();
  await backstage("advance/16m");
  phone.losing.push("Refresh");
  assert.equal((await client.account()).me?.id, me?.id);
  assert.deepEqual(phone.sent, ["SignIn", "Account", "Account", "Refresh", "SignIn", "Account"]);
});

test("a session that has ended is replaced", async () => {
  const phone = new Phone();
  const client = phone.launch();
  await client.request("mutation { sessionEnd { userErrors { code } } }");
  assert.deepEqual((await client.cart()).cart.lines, []);
  assert.equal(phone.count("SignIn"), 2);
});

test("without wx.login, the customer can still browse", async () => {
  const client = new Phone().launch({ language: "zh", wx: { login: failing("login:fail") } });
  assert.equal((await client.product({ id: shop.productId })).product?.memberPrice, null);
  await assert.rejects(client.cart(), {
    code: "LOGIN_FAILED",
    message: "微信登录失败，请稍后再试",
    detail: "login:fail",
  });
});

test("full storage does not sign the customer out", async () => {
  const phone = new Phone();
  const client = phone.launch({ wx: { setStorageSync: () => assert.fail("storage is full") } });
  await client.cart();
  await client.cart();
  assert.equal(phone.count("SignIn"), 1);
});

test("while sign-in fails, wx.login is called ever more rarely", async (t) => {
  let now = Date.now();
  t.mock.method(Date, "now", () => now);
  const phone = new Phone();
  let logins = 0;
  const client = phone.launch({
    wx: {
      login(options) {
        logins++;
        phone.wx.login(options);
      },
    },
  });
  await backstage("sign-in/down");
  t.after(() => backstage("sign-in/up"));

  for (let second = 0; second < 20; second++, now += 1000) {
    await client.product({ id: shop.productId });
    await assert.rejects(client.cart(), { code: "UNAVAILABLE" });
  }
  assert.equal(logins, 5); // after 0, 1, 3, 7 and 15 seconds

  await backstage("sign-in/up");
  now += 11_000;
  assert.deepEqual((await client.cart()).cart.lines, []);
  assert.equal(logins, 6);
});

test("a shop that refuses each new token does not set off a loop of sign-ins", async (t) => {
  const now = Date.now();
  t.mock.method(Date, "now", () => now);
  const phone = new Phone();
  const request: Phone["wx"]["request"] = (options) => {
    if (options.data.includes("sessionRefresh")) options.fail({ errMsg: "request:fail" });
    else phone.wx.request({ ...options, header: { "Content-Type": "application/json" } });
  };
  const client = phone.launch({ wx: { request } });
  for (let i = 0; i < 10; i++) await assert.rejects(client.cart());
  assert.equal(phone.count("SignIn"), 3);
});
