// Fields that many forms have.

import { Form, Input, type FormItemProps } from "antd";
import type { ReactNode } from "react";

import { t } from "../../common/language";
import { required } from "./ApiForm";
import { parseInteger } from "./parse";
import { ParsedInput } from "./ParsedInput";

interface ReasonProps {
  name?: string;
  label?: string;
  /** To the customer. Otherwise it is only kept in the audit log. */
  shown?: boolean;
  autoFocus?: boolean;
}

/** Why staff do something. */
export function ReasonField({ name = "reason", label = t("原因", "Reason"), shown, autoFocus }: ReasonProps) {
  return (
    <Form.Item
      name={name}
      label={label}
      rules={required}
      extra={shown ? t("顾客能看到。", "The customer sees it.") : t("会记入操作日志。", "It is kept in the audit log.")}
    >
      <Input autoFocus={autoFocus} maxLength={500} />
    </Form.Item>
  );
}

interface FieldProps extends FormItemProps {
  optional?: boolean;
  autoFocus?: boolean;
  placeholder?: string;
}

/** Holds null while it is empty, which is how the API clears a text. */
export function TextField({ optional, autoFocus, placeholder, ...item }: FieldProps) {
  return (
    <Form.Item rules={optional ? [] : required} normalize={(text: string) => text || null} {...item}>
      <Input autoComplete="off" autoFocus={autoFocus} placeholder={placeholder} />
    </Form.Item>
  );
}

const explainInteger = () => t("请输入九位以内的整数", "Type a whole number of at most nine digits.");

/** A whole number. It is never rounded or clamped: the shop says what is out of range. */
export function IntegerField({
  optional,
  autoFocus,
  placeholder,
  suffix,
  inputMode,
  ...item
}: FieldProps & { suffix?: string; inputMode?: "numeric" }) {
  const input = { autoFocus, inputMode, placeholder, suffix };
  return (
    <Form.Item rules={optional ? [] : required} {...item}>
      <ParsedInput<number> {...input} parse={parseInteger} format={String} explain={explainInteger} />
    </Form.Item>
  );
}

/** Puts as many fields side by side as fit, each at least `minWidth` pixels wide. */
export function FieldRow({ minWidth = 200, children }: { minWidth?: number; children: ReactNode }) {
  return (
    <div
      style={{
        display: "grid",
        columnGap: 16,
        gridTemplateColumns: `repeat(auto-fit, minmax(min(${minWidth}px, 100%), 1fr))`,
      }}
    >
      {children}
    </div>
  );
}
