import { Card, Flex, Timeline, Typography } from "antd";

import { t, Time, Yuan } from "../../kit";
import { orderEvents, orderFields } from "./labels";
import type { Order } from "./order";

const dots = { default: "gray", processing: "blue", success: "green", warning: "orange", error: "red" };

export function History({ order }: { order: Order }) {
  const items = order.timeline.map((event) => ({
    color: dots[orderEvents[event.kind].tone ?? "default"],
    content: <Event event={event} />,
  }));
  return (
    <Card title={t("订单动态", "Timeline")} role="region" aria-label={t("订单动态", "Timeline")}>
      <Timeline items={items} />
    </Card>
  );
}

function Event({ event }: { event: Order["timeline"][number] }) {
  const { kind, amount, note, at, changes } = event;
  const who = event.byCustomer ? t("顾客", "The customer") : event.operatorName;
  const assigned = kind === "CLAIMED" && changes.length > 0;
  return (
    <Flex vertical>
      <span>
        {assigned ? t("派单", "Given to a rider") : orderEvents[kind].label} {amount !== null && <Yuan fen={amount} />}
      </span>
      {changes.map(({ field, before, after }) => (
        <span key={field} className="prose">
          {orderFields[field].label}
          {t("：", ": ")}
          {before && `${before} → `}
          {after || t("（无）", "(none)")}
        </span>
      ))}
      <Typography.Text type="secondary" className="prose">
        <Time at={at} /> {[who, note].filter(Boolean).join(" · ")}
      </Typography.Text>
    </Flex>
  );
}
