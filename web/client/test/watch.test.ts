import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";

import type { Client, Socket } from "../dist";
import { backstage, Phone, shop, until } from "./shop";

function watch(t: TestContext, client: Client, orderNo: string) {
  const seen: string[] = [];
  const stop = client.watchOrder(orderNo, {
    onOrder: (order) => seen.push(order.status),
    onError: (error) => seen.push(error.code),
  });
  t.after(stop);
  return { seen, stop, shows: (status: string) => until(() => seen.includes(status)) };
}

/** Notes each socket that has delivered an order, until it closes. */
function tapSockets(phone: Phone) {
  const live = new Set<Socket>();
  const connectSocket: Phone["wx"]["connectSocket"] = (options) => {
    const socket = phone.wx.connectSocket(options);
    socket.onMessage(({ data }) => (data as string).includes('"orderNo"') && live.add(socket));
    socket.onClose(() => live.delete(socket));
    return socket;
  };
  return { live, wx: { connectSocket } };
}

test("changes come over the socket, which closes with the watch", async (t) => {
  const phone = new Phone();
  const orderNo = await phone.order();
  const { live, wx } = tapSockets(phone);
  const client = phone.launch({ wx, pollInterval: 600_000 });
  const { seen, shows, stop } = watch(t, client, orderNo);
  await until(() => live.size === 1);
  assert.deepEqual(seen, ["CREATED"]);
  await client.orderCancel({ orderNo });
  await shows("CANCELLED");
  assert.equal(phone.count("Order"), 1);
  stop();
  await until(() => live.size === 0);
});

test("without a socket it polls, through lost answers, and reports only changes", async (t) => {
  const phone = new Phone();
  const orderNo = await phone.order();
  phone.losing.push("Order", "Order");
  const client = phone.launch({
    pollInterval: 5,
    wx: { connectSocket: (options) => phone.wx.connectSocket({ ...options, url: `${shop.url}/no-sockets` }) },
  });
  const { seen, shows } = watch(t, client, orderNo);
  await until(() => phone.count("Order") > 10);
  assert.deepEqual(seen, ["CREATED"]);
  await client.orderCancel({ orderNo });
  await shows("CANCELLED");
});

test("a socket that drops is replaced, under a new token", async (t) => {
  const phone = new Phone();
  const orderNo = await phone.paidOrder();
  const { live, wx } = tapSockets(phone);
  const { shows } = watch(t, phone.launch({ wx, pollInterval: 5 }), orderNo);
  await until(() => live.size === 1);
  const [first] = live;
  await backstage("advance/16m");
  first?.close({});
  await until(() => live.size === 1 && [...live][0] !== first);
  assert.equal(phone.count("Refresh"), 1);
  await backstage(`pack/${orderNo}`);
  await shows("PACKED");
});

test("a socket that falls silent is given up, and the order is followed again", async (t) => {
  const phone = new Phone();
  const orderNo = await phone.order();
  const timers = t.mock.method(globalThis, "setTimeout");
  const cleared = t.mock.method(globalThis, "clearTimeout");
  const watchdogs = () =>
    timers.mock.calls.filter(
      ({ arguments: [, delay], result }) =>
        delay === 60_000 && !cleared.mock.calls.some((call) => call.arguments[0] === result),
    );

  const { live, wx } = tapSockets(phone);
  const deaf = new Set<Socket>();
  const connectSocket: typeof wx.connectSocket = (options) => {
    const socket = wx.connectSocket(options);
    const onMessage: Socket["onMessage"] = (listener) => {
      socket.onMessage((message) => {
        if (!deaf.has(socket)) listener(message);
      });
    };
    return { ...socket, onMessage };
  };
  const client = phone.launch({ wx: { connectSocket }, pollInterval: 5 });
  const { seen, shows } = watch(t, client, orderNo);
  await until(() => live.size === 1);
  const [first = assert.fail()] = live;
  deaf.add(first);
  await client.orderCancel({ orderNo });

  // Each message has wound the one timer up again. It is run now, in place of waiting a minute.
  const [watchdog, another] = watchdogs();
  assert.ok(watchdog && !another);
  watchdog.arguments[0]();
  await shows("CANCELLED");
  await until(() => !live.has(first));
  assert.deepEqual(seen, ["CREATED", "CANCELLED"]);
});

test("another customer's order ends the watch", async (t) => {
  const { seen, shows } = watch(t, new Phone().launch(), await new Phone().order());
  await shows("NOT_FOUND");
  assert.deepEqual(seen, ["NOT_FOUND"]);
});
