import { Flex, Typography } from "antd";

import type { BillDifferenceKind } from "../../generated/graphql";
import { change, DayInput, Filters, FlagFilter, formatDay, FormButton, graphql, PagedTable, Reason, t, useFilters, Yuan, type Labels } from "../../kit";

const List = graphql(`
  query BillDifferences($day: Date, $resolved: Boolean, $after: String) {
    billDifferences(day: $day, resolved: $resolved, after: $after) {
      nodes { id day kind reference shopAmount wechatAmount note }
      pageInfo { hasNextPage endCursor }
      totalCount
    }
  }
`);

const Resolve = graphql(`
  mutation BillDifferenceResolve($id: ID!, $note: String!) {
    billDifferenceResolve(id: $id, note: $note) { userErrors { code message field } }
  }
`);

const kinds: Labels<BillDifferenceKind> = {
  PAYMENT_MISSING_IN_SHOP: { label: t("收款只在账单上", "A payment only on the bill") },
  PAYMENT_MISSING_IN_BILL: { label: t("收款不在账单上", "A payment missing from the bill") },
  PAYMENT_AMOUNT: { label: t("收款金额不符", "A payment's amounts differ") },
  REFUND_MISSING_IN_SHOP: { label: t("退款只在账单上", "A refund only on the bill") },
  REFUND_MISSING_IN_BILL: { label: t("退款不在账单上", "A refund missing from the bill") },
  REFUND_UNNOTICED: { label: t("店外退款后又退款或发货，可能多退", "Refunded outside, then again or delivered") },
  REFUND_AMOUNT: { label: t("退款金额不符", "A refund's amounts differ") },
};

export function Differences() {
  const filters = useFilters();
  const day = filters.text("day");
  return (
    <>
      <Filters>
        <DayInput value={day} aria-label={t("账单日期", "Day of the bill")} placeholder={t("账单日期", "Day of the bill")} style={{ width: 160 }} onChange={(picked) => { filters.set({ day: picked }); }} />
        <FlagFilter name="all" label={t("包括已说明的", "Include those explained")} />
      </Filters>
      <PagedTable
        query={List}
        variables={{ day, resolved: filters.flag("all") ? null : false }}
        select={(data) => data.billDifferences}
        empty={t("没有需要说明的差异", "No difference needs explaining")}
        columns={[
          {
            title: t("差异", "Difference"),
            render: (_, { kind, reference }) => (
              <Flex vertical>
                {kinds[kind].label}
                <Typography.Text type="secondary" copyable>{reference}</Typography.Text>
              </Flex>
            ),
          },
          { title: t("日期", "Day"), render: (_, row) => formatDay(row.day) },
          { title: t("本店", "The shop has"), align: "right", render: (_, row) => <Yuan fen={row.shopAmount || null} /> },
          { title: t("微信", "WeChat has"), align: "right", render: (_, row) => <Yuan fen={row.wechatAmount || null} /> },
          {
            title: t("说明", "Explanation"),
            render: (_, { id, note }) =>
              note ? (
                <div className="prose cell">{note}</div>
              ) : (
                <FormButton<{ note: string }>
                  label={t("说明原因", "Explain")}
                  button={{ size: "small" }}
                  warning={t("差异将就此关闭，不会动用任何款项。", "This closes the difference for good. No money moves.")}
                  submitLabel={t("关闭差异", "Close the difference")}
                  onSubmit={(values) => change(Resolve, { id, ...values })}
                >
                  <Reason name="note" label={t("说明", "Explanation")} autoFocus />
                </FormButton>
              ),
          },
        ]}
      />
    </>
  );
}
