// What must stop a rider from handing an order over. It shows on the order's card and on its open sheet.

import { t } from "../common/language";
import { formatWindow } from "../common/time";
import { acknowledge, hasUnseenChange, type MyTask } from "./myTasks";

const bringBack = t("请勿交给顾客。已取货的请带回门店。", "Do not hand it over; if you have it, bring it back.");

const losses = {
  cancelled: t("订单已取消。", "This order has been cancelled."),
  reassigned: t("这一单已不归你配送。", "This order is no longer yours to deliver."),
};

export function warningsOf(task: MyTask): string[] {
  if (task.status === "DELIVERED") return [];
  if (task.lost) return [losses[task.lost], bringBack];
  if (task.recalled) return [t("内有召回商品。", "It holds recalled goods."), bringBack];
  if (task.expired) return [t("内有过期商品。", "It holds expired goods."), bringBack];

  const { addressSummary: address } = task;
  const due = formatWindow(task.window);
  const warnings = [];
  if (task.newAddress) {
    warnings.push(
      t(
        `地址已改为：${address}。请勿送到原地址。`,
        `Its address is now ${address}. Do not hand it over at the old one.`,
      ),
    );
  }
  if (task.newWindow) {
    warnings.push(
      t(`送达时间已改为：${due}。`, `It has been moved to: ${due}.`),
      t(
        "如果这一趟送不了，请勿交给顾客，带回门店。",
        "If that is not on this trip, do not hand it over; bring it back.",
      ),
    );
  }
  return warnings;
}

export function Warning({ task }: { task: MyTask }) {
  const warnings = warningsOf(task);
  if (warnings.length === 0) return null;
  return (
    <div className="problem warning" role="alert">
      <p>{warnings.join(t("", " "))}</p>
      {hasUnseenChange(task) && <button onClick={() => acknowledge(task)}>{t("知道了", "Understood")}</button>}
    </div>
  );
}
