import { Typography } from "antd";

import { t } from "../../kit";
import { gramsOf, isHandedOver, nameOf, refundedSincePacking, unitsOf, type Order } from "../orders/order";

/** What the customer is to get, and what must come out of the parcel first. */
export function Contents({ order }: { order: Order }) {
  return (
    <div>
      {order.lines.map((line) => {
        const grams = gramsOf(line);
        const surplus = isHandedOver(order) ? 0 : refundedSincePacking(line);
        return (
          <div key={line.id} className="bench-line">
            <h3>{unitsOf(line) > 0 ? `${nameOf(line)} ×${unitsOf(line)}` : <del>{nameOf(line)}</del>}</h3>
            {unitsOf(line) > 0 && (grams ? `${grams} g` : line.unit)}
            {line.refundedQuantity > 0 && (
              <Typography.Text type="danger" className="bench-verdict">
                {t(`已退款 ${line.refundedQuantity} 件。`, `${line.refundedQuantity} refunded. `)}
                {surplus > 0 && t(`请从包裹里取出 ${surplus} 件，不要交付。`, `Take ${surplus} out of the parcel.`)}
              </Typography.Text>
            )}
          </div>
        );
      })}
    </div>
  );
}
