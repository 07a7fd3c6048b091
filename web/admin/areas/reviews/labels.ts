import type { ReviewStatus } from "../../generated/graphql";
import { t, type Labels } from "../../kit";

export const reviewStatuses: Labels<ReviewStatus> = {
  HELD: { label: t("待审核", "Waiting"), tone: "warning" },
  SCREENING: { label: t("机审中", "Being screened"), tone: "processing" },
  SHOWN: { label: t("已展示", "Shown"), tone: "success" },
  HIDDEN: { label: t("已隐藏", "Hidden") },
  WITHDRAWN: { label: t("已撤回", "Withdrawn") },
};
