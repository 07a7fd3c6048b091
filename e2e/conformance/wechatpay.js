// Drives the WeChat simulator with an independent SDK. TestWeChatPay runs this
// and sends its settings on standard input. The tests run in order, as one story.

import assert from "node:assert/strict";
import { X509Certificate, createHash, createPublicKey } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import sdk from "wechatpay-axios-plugin";

const { Aes, Formatter, Rsa, Wechatpay } = sdk;
const { baseURL, keys, today, requests, paymentRequest } = await json(process.stdin);

// Without a baseURL the SDK would call the real WeChat Pay.
assert.match(baseURL, /^http:\/\/(127\.0\.0\.1|\[::1\]):\d+$/);

const mchid = keys.mch_id;
const merchantPublicKey = createPublicKey(keys.merchant_key);

function connect(overrides) {
  return new Wechatpay({
    baseURL,
    proxy: false,
    mchid,
    serial: keys.merchant_serial,
    privateKey: keys.merchant_key,
    certs: { [keys.public_key_id]: keys.public_key },
    ...overrides,
  });
}

const pay = connect();

const inbox = createServer().listen(0, "127.0.0.1").unref();
await once(inbox, "listening");
const notifyURL = `http://127.0.0.1:${inbox.address().port}/notify`;

function decrypt({ algorithm, ciphertext, nonce, associated_data }) {
  assert.equal(algorithm, "AEAD_AES_256_GCM");
  return Aes.AesGcm.decrypt(ciphertext, keys.apiv3_key, nonce, associated_data);
}

async function nextNotification() {
  // Only while one is awaited may the inbox keep Node running.
  const [request, response] = await once(inbox.ref(), "request");
  inbox.unref();
  const body = await text(request);
  response.writeHead(204, { Connection: "close" }).end();

  const header = (name) => request.headers[`wechatpay-${name}`];
  const signed = Formatter.response(header("timestamp"), header("nonce"), body);
  assert.equal(header("serial"), keys.public_key_id);
  assert.ok(Rsa.verify(signed, header("signature"), keys.public_key));
  const { event_type, resource } = JSON.parse(body);
  return { event_type, ...JSON.parse(decrypt(resource)) };
}

function prepay(out_trade_no) {
  return pay.chain("v3/pay/transactions/jsapi").post({
    appid: keys.app_id,
    mchid,
    out_trade_no,
    description: "黑猪五花肉, 500 g",
    notify_url: notifyURL,
    amount: { total: 1990, currency: "CNY" },
    payer: { openid: "o1" },
  });
}

async function query(no, client = pay) {
  const { data } = await client.chain(`v3/pay/transactions/out-trade-no/${no}`).get({ params: { mchid } });
  return data;
}

const close = (no) => pay.chain(`v3/pay/transactions/out-trade-no/${no}/close`).post({ mchid });

const refusal = (code) => (error) => error.response?.data?.code === code;

test("a payment is opened, notified and queried", async () => {
  const { data } = await prepay("order1");
  assert.equal((await query("order1")).trade_state, "NOTPAY");

  const [{ event_type, ...notified }] = await Promise.all([
    nextNotification(),
    fetch(`${baseURL}/cashier/pay`, { method: "POST", body: JSON.stringify({ package: data.prepay_id }) }),
  ]);

  assert.equal(event_type, "TRANSACTION.SUCCESS");
  assert.equal(notified.trade_state, "SUCCESS");
  assert.equal(notified.amount.total, 1990);
  assert.deepEqual(await query("order1"), notified);
});

test("only an unpaid order closes", async () => {
  await prepay("order2");
  assert.equal((await close("order2")).status, 204);
  assert.equal((await query("order2")).trade_state, "CLOSED");
  await assert.rejects(close("order1"), refusal("ORDERPAID"));
});

test("a refund is accepted, notified and queried", async () => {
  const [notified, accepted] = await Promise.all([
    nextNotification(),
    pay.chain("v3/refund/domestic/refunds").post({
      out_trade_no: "order1",
      out_refund_no: "refund1",
      notify_url: notifyURL,
      amount: { refund: 523, total: 1990, currency: "CNY" },
    }),
  ]);
  const { data } = await pay.chain("v3/refund/domestic/refunds/refund1").get();

  assert.equal(accepted.data.status, "PROCESSING");
  assert.deepEqual([notified.event_type, notified.refund_status], ["REFUND.SUCCESS", "SUCCESS"]);
  assert.deepEqual([data.status, data.refund_id, data.amount.refund], ["SUCCESS", notified.refund_id, 523]);
});

test("the bill downloads, matches its hash and parses", async () => {
  const params = { bill_date: today, bill_type: "ALL", tar_type: "GZIP" };
  const { data: link } = await pay.chain("v3/bill/tradebill").get({ params });
  const url = new URL(link.download_url);
  const { data } = await pay.chain(url.pathname.slice(1)).get({
    params: Object.fromEntries(url.searchParams),
    responseType: "arraybuffer",
  });
  const bill = gunzipSync(data);
  const { rows, summary } = Formatter.castCsvBill(bill);

  assert.equal(url.origin, baseURL);
  assert.equal(createHash("sha1").update(bill).digest("hex"), link.hash_value);
  assert.deepEqual(
    rows.map((row) => [
      Object.keys(row).length,
      row.交易时间,
      row.交易状态,
      row.商户退款单号,
      row.订单金额,
      row.申请退款金额,
    ]),
    [
      [27, `${today} 12:00:00`, "SUCCESS", "0", "19.90", "0.00"],
      [27, `${today} 12:00:00`, "REFUND", "refund1", "0.00", "5.23"],
    ],
  );
  assert.deepEqual([summary.总交易单数, summary.订单总金额, summary.申请退款总金额], ["2", "19.90", "5.23"]);
});

test("a request signed with another key is refused", async () => {
  await assert.rejects(query("order1", connect({ privateKey: keys.platform_key })), refusal("SIGN_ERROR"));
});

test("platform certificates decrypt, and verify later answers", async () => {
  await assert.rejects(pay.chain("v3/certificates").get(), refusal("RESOURCE_NOT_EXISTS"));
  await fetch(`${baseURL}/rotate`, { method: "POST" });
  await assert.rejects(query("order1"), { code: "EV3_RES_HEADER_PLATFORM_SERIAL" });

  // The first download cannot be verified: it carries the key to verify it with.
  const { data } = await pay.chain("v3/certificates").get({ transformResponse: [(body) => JSON.parse(body)] });
  const [{ serial_no, encrypt_certificate }] = data.data;
  const certificate = decrypt(encrypt_certificate);
  const client = connect({ certs: { [serial_no]: certificate } });

  assert.equal(new X509Certificate(certificate).serialNumber, serial_no);
  assert.equal((await client.chain("v3/certificates").get()).status, 200);
  assert.equal((await query("order1", client)).trade_state, "REFUND");
});

test("Larder's requests are signed correctly", () => {
  assert.equal(requests.length, 3);
  for (const { Method, URI, Authorization, Body } of requests) {
    const field = (name) => Authorization.match(`[ ,]${name}="([^"]*)"`)[1];
    const signed = Formatter.request(Method, URI, field("timestamp"), field("nonce_str"), Body);

    assert.match(Authorization, /^WECHATPAY2-SHA256-RSA2048 /);
    assert.deepEqual([field("mchid"), field("serial_no")], [mchid, keys.merchant_serial]);
    assert.ok(Rsa.verify(signed, field("signature"), merchantPublicKey), `${Method} ${URI}`);
  }
});

test("Larder's paySign is correct", () => {
  const { TimeStamp, NonceStr, Package, SignType, PaySign } = paymentRequest;

  assert.match(TimeStamp, /^\d{10}$/);
  assert.match(NonceStr, /^\w{1,32}$/);
  assert.match(Package, /^prepay_id=\w+$/);
  assert.equal(SignType, "RSA");
  assert.ok(
    Rsa.verify(Formatter.joinedByLineFeed(keys.app_id, TimeStamp, NonceStr, Package), PaySign, merchantPublicKey),
  );
});
