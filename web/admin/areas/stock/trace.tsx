// The trace record, as goods-in and a later correction both ask for it.

import { Form } from "antd";

import type { TraceInput } from "../../generated/graphql";
import { DayInput, FieldRow, FilesInput, required, t, TextField, type Asset } from "../../kit";

export type TraceValues = Partial<Omit<TraceInput, "certificateIds">> & { certificateIds?: Asset[] };

export const traceLabels = {
  quarantineCertificate: t("动物检疫证号", "Quarantine certificate"),
  qualityCertificate: t("肉品品质检验证号", "Quality certificate"),
  farmName: t("养殖场", "Farm"),
  slaughteredOn: t("屠宰日期", "Slaughtered on"),
  origin: t("产地", "Origin"),
  farmAddress: t("养殖场地址", "Address of the farm"),
  breed: t("品种", "Breed"),
  feed: t("饲料", "Feed"),
};

const isPartlyFilled = (trace: TraceValues = {}) => Object.values(trace).some((value) => !!value?.length);

export function traceInput({
  farmName = "",
  slaughteredOn = "",
  certificateIds = [],
  ...rest
}: TraceValues): TraceInput {
  return { ...rest, farmName, slaughteredOn, certificateIds: certificateIds.map(({ id }) => id) };
}

/** Null for a record that was left empty. */
export const optionalTraceInput = (trace: TraceValues) => (isPartlyFilled(trace) ? traceInput(trace) : null);

const field = (name: keyof typeof traceLabels) => ({ name: ["trace", name], label: traceLabels[name] });

/** The fields under "trace". If they are `optional`, they may all be left empty. */
export function TraceFields({ optional }: { optional?: boolean }) {
  const needed = isPartlyFilled(Form.useWatch<TraceValues | undefined>("trace")) || !optional;
  return (
    <>
      <FieldRow>
        <TextField {...field("quarantineCertificate")} optional />
        <TextField {...field("qualityCertificate")} optional />
      </FieldRow>
      <FieldRow>
        <TextField {...field("farmName")} optional={!needed} />
        <Form.Item {...field("slaughteredOn")} rules={needed ? required : []}>
          <DayInput />
        </Form.Item>
      </FieldRow>
      <Form.Item
        name={["trace", "certificateIds"]}
        label={t("证明照片或 PDF", "Photos or PDFs of the certificates")}
        extra={t("顾客扫码就能看到。", "Anyone who scans the label sees them.")}
      >
        <FilesInput purpose="CERTIFICATE" />
      </Form.Item>
      <FieldRow minWidth={110}>
        <TextField {...field("origin")} optional />
        <TextField {...field("breed")} optional />
        <TextField {...field("feed")} optional />
      </FieldRow>
      <TextField {...field("farmAddress")} optional />
    </>
  );
}
