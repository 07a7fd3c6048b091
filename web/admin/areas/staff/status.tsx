// Suspension works alike for staff and customers.

import type { AccountStatus } from "../../generated/graphql";
import { FormButton, type Labels, ReasonField, t } from "../../kit";

export const accountStatuses: Labels<AccountStatus> = {
  ACTIVE: { label: t("正常", "Active"), tone: "success" },
  SUSPENDED: { label: t("已停用", "Suspended"), tone: "error" },
  CLOSED: { label: t("已注销", "Closed") },
};

interface Props {
  status: AccountStatus;
  size?: "small";
  onSubmit: (values: { status: AccountStatus; reason: string }) => Promise<unknown>;
}

export function SuspendButton({ status, size, onSubmit }: Props) {
  const active = status === "ACTIVE";
  return (
    // The key closes the dialog if someone else changes the status, so that it never does the opposite of what it said.
    <FormButton<{ reason: string }>
      key={status}
      label={active ? t("停用", "Suspend") : t("恢复", "Reinstate")}
      button={{ size, danger: active }}
      warning={
        active &&
        t(
          "对方会立即退出登录，恢复之前不能再登录。",
          "They are signed out at once, and stay out until they are reinstated.",
        )
      }
      submitLabel={active ? t("确认停用", "Suspend them") : t("确认恢复", "Reinstate them")}
      onSubmit={({ reason }) => onSubmit({ status: active ? "SUSPENDED" : "ACTIVE", reason })}
    >
      <ReasonField autoFocus />
    </FormButton>
  );
}
