import type { OrderDetailFragment } from "../../generated/graphql";
import { formatWindow, graphql, t } from "../../kit";

/** All that the order's own screen, the bench and the printer show of an order. */
export type Order = OrderDetailFragment;
export type Line = Order["lines"][number];

graphql(`
  fragment OrderDetail on Order {
    orderNo status fulfilment version remark staffNote createdAt collectBy
    subtotal discount deliveryFee total refunded refundable
    window { startsAt endsAt }
    address { contact phone city district detail }
    coupon { template { name } }
    payment { transactionId }
    deliveryTask { status riderName images { id url contentType } }
    refunds { id amount reason status lastError }
    timeline { kind note amount at }
    lines {
      id name cut price unit unitGrams quantity packedQuantity grams refundedQuantity
      batches { batchNo quantity recalled traceUrl trace { origin expiresAt } }
    }
  }
`);

export const OrderByNo = graphql(`
  query OrderByNo($orderNo: String!) {
    order(orderNo: $orderNo) { ...OrderDetail }
  }
`);

export const nameOf = (line: Line) => (line.cut ? `${line.name} · ${line.cut}` : line.name);

export const placeOf = ({ city, district, detail }: NonNullable<Order["address"]>) => [city, district, detail].filter(Boolean).join(" ");

/** Units that belong in the parcel, or went into it. */
export const unitsOf = (line: Line) => line.packedQuantity ?? line.quantity - line.refundedQuantity;

export function dueOf({ fulfilment, window }: Pick<Order, "fulfilment" | "window">): string {
  if (fulfilment === "DELIVERY") return formatWindow(window);
  return `${t("自提", "Pickup")} ${window ? formatWindow(window) : ""}`.trim();
}
