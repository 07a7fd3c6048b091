import { Tag, Typography } from "antd";

import { Filters, FlagFilter, graphql, PagedTable, t, Time, useFilters } from "../../kit";

const List = graphql(`
  query PaymentNotifications($refusedOnly: Boolean!, $after: String) {
    paymentNotifications(refusedOnly: $refusedOnly, after: $after) {
      nodes { id verified processed reference error body receivedAt }
      pageInfo { hasNextPage endCursor }
      totalCount
    }
  }
`);

const whyNot = (verified: boolean) =>
  verified
    ? t("与本店的记录不符，或无法解密。", "It does not fit the shop's records, or cannot be decrypted.")
    : t("无法证明它来自微信。", "It is not provably from WeChat.");

export function Notifications() {
  const refusedOnly = useFilters().flag("refused");
  return (
    <>
      <Filters>
        <FlagFilter name="refused" label={t("只看被拒绝的", "Only those refused")} />
      </Filters>
      <PagedTable
        query={List}
        variables={{ refusedOnly }}
        select={(data) => data.paymentNotifications}
        empty={t("没有这样的通知", "No notification here")}
        expandable={{
          expandedRowRender: ({ body }) => (
            <div className="prose" style={{ contain: "inline-size", fontFamily: "monospace" }}>
              {body}
            </div>
          ),
        }}
        columns={[
          { title: t("收到时间", "Received"), render: (_, row) => <Time at={row.receivedAt} /> },
          { title: t("支付或退款单号", "Payment or refund"), render: (_, row) => row.reference ?? "—" },
          {
            title: t("签名", "Signature"),
            render: (_, row) => (row.verified ? t("有效", "Valid") : <Tag color="red">{t("无效", "Not valid")}</Tag>),
          },
          {
            title: t("结果", "Outcome"),
            render: (_, row) => <Outcome row={row} />,
          },
        ]}
      />
    </>
  );
}

function Outcome({ row }: { row: { processed: boolean; verified: boolean; error: string | null } }) {
  if (row.processed) return <Tag color="green">{t("已接受", "Accepted")}</Tag>;
  return (
    <div className="prose cell">
      <Tag color="red">{t("未接受", "Not accepted")}</Tag> {whyNot(row.verified)}{" "}
      <Typography.Text type="secondary">{row.error}</Typography.Text>
    </div>
  );
}
