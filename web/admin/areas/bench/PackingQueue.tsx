import { Tag, Typography } from "antd";
import { Link } from "react-router";

import type { PackingQueueQuery } from "../../generated/graphql";
import { formatWindow, now, shortNo, StatusTag, t } from "../../kit";
import { fulfilments } from "../orders/labels";

/** The orders that wait to be packed, by delivery slot. */
export function PackingQueue({ queue, current }: { queue: PackingQueueQuery["ordersToPack"]; current?: string }) {
  const slots = new Set(queue.nodes.map((order) => formatWindow(order.window)));
  const rest = queue.totalCount - queue.nodes.length;
  return (
    <>
      {[...slots].map((slot) => {
        const orders = queue.nodes.filter((order) => formatWindow(order.window) === slot);
        const late = orders.some(({ window }) => window && Date.parse(window.endsAt) <= now());
        return (
          <section key={slot} aria-label={slot}>
            <h2>
              {slot} · {orders.length} {late && <Tag color="red">{t("已超时", "Late")}</Tag>}
            </h2>
            {orders.map(({ orderNo, fulfilment, lines }) => (
              <Link key={orderNo} to={`/bench/${orderNo}`} aria-current={orderNo === current}>
                <b>#{shortNo(orderNo)}</b>{" "}
                {fulfilment === "PICKUP" && <StatusTag labels={fulfilments} value={fulfilment} />}
                <small>{lines.map((line) => line.name).join(t("、", ", "))}</small>
              </Link>
            ))}
          </section>
        );
      })}
      {rest > 0 && (
        <Typography.Text type="secondary">{t(`之后还有 ${rest} 单`, `${rest} more after these`)}</Typography.Text>
      )}
    </>
  );
}
