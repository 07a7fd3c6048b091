import { openAsBlob } from "node:fs";
import { randomUUID } from "node:crypto";

import WebSocket from "ws";

import type { Callbacks, Wx } from "../dist";

function answer<Result>({ success, fail }: Callbacks<Result>, api: string, result: Promise<Result>) {
  result.then(success, (error: unknown) => {
    fail({ errMsg: `${api}:fail ${String(error)}` });
  });
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text; // as wx does
  }
}

/** Stands in for wx on one customer's phone. Its payment sheet is the WeChat simulator's cashier. */
export function standIn(cashier: string, customer: string = randomUUID()): Wx {
  const storage = new Map<string, unknown>();
  return {
    getStorageSync: (key) => storage.get(key) ?? "",
    setStorageSync: (key, value) => storage.set(key, structuredClone(value)),

    login(options) {
      // Like a real code, one with # works once.
      answer(options, "login", Promise.resolve({ code: `${customer}#${randomUUID()}` }));
    },

    request(options) {
      const { url, method, header, data } = options;
      const sent = fetch(url, { method, headers: header, body: data });
      answer(
        options,
        "request",
        sent.then(async (response) => ({ statusCode: response.status, data: parsed(await response.text()) })),
      );
    },

    uploadFile(options) {
      const send = async () => {
        const form = new FormData();
        for (const [name, value] of Object.entries(options.formData)) form.append(name, value);
        form.append(options.name, await openAsBlob(options.filePath));
        const response = await fetch(options.url, { method: "POST", body: form });
        return { statusCode: response.status, data: await response.text() };
      };
      answer(options, "uploadFile", send());
    },

    requestPayment(options) {
      const confirm = async () => {
        const response = await fetch(`${cashier}/pay`, {
          method: "POST",
          body: JSON.stringify({ package: options.package }),
        });
        const text = await response.text();
        if (!response.ok) throw new Error(text);
      };
      answer(options, "requestPayment", confirm());
    },

    connectSocket({ url, protocols }) {
      const socket = new WebSocket(url, protocols);
      return {
        send({ data }) {
          socket.send(data);
        },
        close() {
          socket.close();
        },
        onOpen: (listener) => socket.on("open", listener),
        onClose: (listener) => socket.on("close", listener),
        onError: (listener) => socket.on("error", listener),
        onMessage: (listener) =>
          socket.on("message", (data: Buffer) => {
            listener({ data: data.toString() });
          }),
      };
    },
  };
}
