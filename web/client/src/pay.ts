import type { Api } from "./api";
import { hasCode, ownError } from "./errors";
import { type OrderFragment, PaymentCheck, PaymentStart } from "./generated";
import { pause } from "./retry";

export type Payment =
  /** The shop has the money. */
  | { outcome: "PAID"; order: OrderFragment }
  /** The customer closed the sheet. They can pay until the order's `payBy`. */
  | { outcome: "DISMISSED" }
  /** The order was cancelled first. Any money that was taken goes back. */
  | { outcome: "CANCELLED"; order: OrderFragment }
  /**
   * The sheet reported success, but the shop has not confirmed it. Watch the order, and do not ask for payment again.
   */
  | { outcome: "UNCONFIRMED" };

/** Only the shop's word counts as payment: the sheet may report success for none, and failure after one. */
export async function pay(api: Api, orderNo: string): Promise<Payment> {
  const { settings } = api;
  const check = async (): Promise<Payment | undefined> => {
    const order = await api
      .once(PaymentCheck)({ orderNo })
      .catch(() => undefined);
    if (!order || order.status === "CREATED") return undefined;
    return { outcome: order.status === "CANCELLED" ? "CANCELLED" : "PAID", order };
  };

  let request;
  try {
    request = await api.repeatable(PaymentStart)({ orderNo });
  } catch (error) {
    if (!hasCode(error, "WRONG_STATE")) throw error;
    // The order is cancelled or already paid. One whose total is zero is paid from the start.
    const settled = await check();
    if (settled) return settled;
    throw error;
  }

  const failure = await new Promise<{ errMsg: string } | undefined>((resolve) => {
    const success = () => {
      resolve(undefined);
    };
    settings.wx.requestPayment({ ...request, signType: "RSA", success, fail: resolve });
  });

  let settled = await check();
  // After a sheet that reported success, the shop may need a moment to hear of the payment.
  const delays = failure ? [] : settings.retryDelays;
  for (const delay of delays) {
    if (settled) break;
    await pause(delay);
    settled = await check();
  }
  if (settled) return settled;
  if (!failure) return { outcome: "UNCONFIRMED" };
  if (failure.errMsg.includes("cancel")) return { outcome: "DISMISSED" };
  throw ownError(settings, "PAYMENT_FAILED", failure.errMsg);
}
