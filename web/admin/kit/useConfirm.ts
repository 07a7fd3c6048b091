import { App } from "antd";

import { t } from "../../common/language";
import { mutatingButtonClass } from "./gestures";

interface Question {
  title: string;
  content: string;
  okText: string;
  cancelText?: string;
  danger?: boolean;
}

/** Returns a function that asks a question, and says whether the person agreed. Enter alone goes back. */
export function useConfirm() {
  const { modal } = App.useApp();
  return async ({ danger, ...question }: Question): Promise<boolean> =>
    await modal.confirm({
      cancelText: t("返回", "Go back"),
      ...question,
      okButtonProps: { danger, className: mutatingButtonClass },
      focusable: { autoFocusButton: "cancel" },
    });
}
