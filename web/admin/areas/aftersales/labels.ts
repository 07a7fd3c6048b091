import type { AfterSaleStatus, AfterSaleType } from "../../generated/graphql";
import { t, type Labels } from "../../kit";

export const afterSaleStatuses: Labels<AfterSaleStatus> = {
  APPLIED: { label: t("待处理", "Waiting"), tone: "warning" },
  AWAITING_RETURN: { label: t("待退货", "Awaiting return"), tone: "processing" },
  APPROVED: { label: t("退款中", "Refunding"), tone: "processing" },
  DONE: { label: t("已完成", "Settled"), tone: "success" },
  REJECTED: { label: t("已拒绝", "Turned down") },
  WITHDRAWN: { label: t("已撤回", "Withdrawn") },
};

export const afterSaleTypes: Labels<AfterSaleType> = {
  REFUND: { label: t("仅退款", "Refund") },
  RETURN: { label: t("退货退款", "Return") },
  COMPLAINT: { label: t("投诉", "Complaint") },
};

/** "五花肉 ×2、排骨 ×1". */
export const describeUnits = (lines: { quantity: number; line: { name: string } }[]) =>
  lines.map(({ line, quantity }) => `${line.name} ×${quantity}`).join(t("、", ", "));
