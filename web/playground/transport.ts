// Sends operations to the shop, as the caller that each tab names.

import { createTransport, isAsyncIterable, type Transport, type TransportResponse } from "@graphiql/toolkit";
import { createClient } from "graphql-ws";

import { forgetToken, learn, useMemory } from "./memory";
import { parseStep, valueAt } from "./story";

const endpoint = "/graphql";

export const transport: Transport = {
  url: endpoint,
  method: "POST",
  supportedMethods: ["POST"],

  send(request) {
    const step = parseStep(request.query);
    const token = step.token && useMemory.getState().values[step.token];

    const headers = new Headers(request.headers);
    const automatic = typeof token === "string" && !headers.has("Authorization");
    if (automatic) headers.set("Authorization", `Bearer ${token}`);

    const result = connect(headers).send({ ...request, headers: Object.fromEntries(headers) });
    return observe(result, ({ body }) => {
      if (Array.isArray(body)) return;
      learn(step, body);
      if (
        automatic &&
        step.token &&
        body.errors?.some((error) => valueAt(error, "extensions.code") === "UNAUTHENTICATED")
      ) {
        forgetToken(step.token);
      }
    });
  },
};

/** One for each request, since a socket signs in only once. It opens only for a subscription. */
function connect(headers: Headers) {
  return createTransport({
    url: endpoint,
    supportedMethods: ["POST"],
    enableIncrementalDelivery: false,
    subscriptionClient: createClient({
      url: location.origin.replace(/^http/, "ws") + endpoint,
      connectionParams: Object.fromEntries(
        [...headers].map(([name, value]) => [name === "authorization" ? "Authorization" : name, value]),
      ),
    }),
  });
}

type Result = ReturnType<Transport["send"]>;

function observe(result: Result, see: (response: TransportResponse) => void): Result {
  if (!isAsyncIterable(result)) {
    return result.then((response) => {
      see(response);
      return response;
    });
  }
  // Not a generator, whose return() would wait for the next event before closing the socket.
  const events = result[Symbol.asyncIterator]();
  return {
    [Symbol.asyncIterator]: () => ({
      return: events.return?.bind(events),
      async next() {
        const event = await events.next();
        if (!event.done) see(event.value);
        return event;
      },
    }),
  };
}
