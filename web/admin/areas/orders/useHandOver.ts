import { useRef } from "react";

import { request } from "../../../common/api";
import { refresh, Refusal } from "../../kit";
import { isHandedOver, OrderByNo } from "./order";

/**
 * The shop refuses to hand an order over twice, since a second person may be asking for it. The function that this
 * returns sends a hand-over, and counts it as done if a try of its own went unanswered and the order is now handed
 * over.
 */
export function useHandOver() {
  const unanswered = useRef<string>(null);
  return async (orderNo: string, send: () => Promise<unknown>) => {
    try {
      await send();
    } catch (error) {
      if (!(error instanceof Refusal)) unanswered.current = orderNo;
      if (unanswered.current !== orderNo) throw error;
      const { order } = await request(OrderByNo, { orderNo });
      if (!order || !isHandedOver(order)) throw error;
      await refresh();
    }
    unanswered.current = null;
  };
}
