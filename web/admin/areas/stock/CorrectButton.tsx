import { Form } from "antd";

import type { BatchDetailFragment, BatchUpdateInput } from "../../generated/graphql";
import {
  change,
  FormButton,
  graphql,
  ReasonField,
  Refusal,
  required,
  t,
  TimeInput,
  useConfirm,
  YuanInput,
} from "../../kit";

const Update = graphql(`
  mutation BatchUpdate($batchNo: String!, $input: BatchUpdateInput!, $version: Int!) {
    batchUpdate(batchNo: $batchNo, input: $input, version: $version) { userErrors { code message field } }
  }
`);

const aboutCuts = t(
  "提前到期时间，分割品也会随之提前；推后则不会改动分割品。",
  "An earlier expiry passes to cuts that would outlive it. A later one leaves them as they are.",
);

/** Corrects an expiry or a cost that was entered wrongly. */
export function CorrectButton({ batch }: { batch: BatchDetailFragment }) {
  const ask = useConfirm();

  async function save(input: BatchUpdateInput, { version }: { version: number }) {
    const send = (confirmed: boolean) =>
      change(Update, { batchNo: batch.batchNo, input: { ...input, confirmed }, version });
    try {
      await send(false);
    } catch (error) {
      if (!(error instanceof Refusal && error.has("NEEDS_CONFIRMATION"))) throw error;
      const title = t("确定提前到期时间？", "Bring the expiry forward?");
      const agreed = await ask({
        title,
        content: error.message,
        okText: t("仍然更正", "Correct it anyway"),
        danger: true,
      });
      if (!agreed) throw error;
      await send(true);
    }
  }

  return (
    <FormButton<BatchUpdateInput>
      label={t("更正到期或进价", "Correct expiry or cost")}
      initialValues={{ expiresAt: batch.expiresAt, cost: batch.cost }}
      version={batch.version}
      onSubmit={save}
    >
      <Form.Item
        name="expiresAt"
        label={t("到期时间", "Expires")}
        rules={required}
        extra={batch.cuts.length > 0 && aboutCuts}
      >
        <TimeInput endOfDay />
      </Form.Item>
      <Form.Item name="cost" label={t("每份进价", "Cost of one")}>
        <YuanInput />
      </Form.Item>
      <ReasonField />
    </FormButton>
  );
}
