import { Flex, Typography } from "antd";

import type { UnmatchedPaymentListQuery } from "../../generated/graphql";
import {
  ActionButton,
  actionsColumn,
  change,
  Filters,
  FlagFilter,
  FormButton,
  graphql,
  PagedTable,
  ReasonField,
  StatusTag,
  t,
  Time,
  useFilters,
  yuan,
  Yuan,
} from "../../kit";
import { Obstacle } from "./Obstacle";
import { unmatchedStatuses } from "./labels";

const List = graphql(`
  query UnmatchedPaymentList($settled: Boolean!, $after: String) {
    unmatchedPayments(settled: $settled, after: $after) {
      nodes { id paymentNo transactionId amount refunded status note obstacle lastError paidAt }
      pageInfo { hasNextPage endCursor }
      totalCount
    }
  }
`);

const Refund = graphql(`
  mutation UnmatchedPaymentRefund($id: ID!) {
    unmatchedPaymentRefund(id: $id) { userErrors { code message field } }
  }
`);

const Resolve = graphql(`
  mutation UnmatchedPaymentResolve($id: ID!, $note: String!) {
    unmatchedPaymentResolve(id: $id, note: $note) { userErrors { code message field } }
  }
`);

export function UnmatchedPayments() {
  const settled = useFilters().flag("settled");
  return (
    <>
      <Typography.Text type="secondary">
        {t(
          "顾客在小程序里付了款，店里却没有对应的订单，多见于恢复备份之后。",
          "Money paid in the mini-program for which the shop has no order, as after a backup was restored.",
        )}
      </Typography.Text>
      <Filters>
        <FlagFilter name="settled" label={t("看已处理的", "Show those dealt with")} />
      </Filters>
      <PagedTable
        query={List}
        variables={{ settled }}
        select={(data) => data.unmatchedPayments}
        refetchInterval={10_000}
        empty={
          settled ? t("还没有处理过", "None has been dealt with") : t("每笔收款都有订单", "No payment lacks its order")
        }
        columns={[
          {
            title: t("商户单号与微信支付单号", "The shop's number, and WeChat's"),
            render: (_, { paymentNo, transactionId }) => (
              <Flex vertical>
                <Typography.Text copyable>{paymentNo}</Typography.Text>
                <Typography.Text type="secondary" copyable>
                  {transactionId}
                </Typography.Text>
              </Flex>
            ),
          },
          { title: t("付款时间", "Paid"), render: (_, row) => <Time at={row.paidAt} /> },
          { title: t("金额", "Amount"), align: "right", render: (_, row) => <Yuan fen={row.amount} /> },
          { title: t("已退", "Refunded"), align: "right", render: (_, row) => <Yuan fen={row.refunded || null} /> },
          {
            title: t("状态", "Status"),
            render: (_, row) => (
              <div className="prose cell">
                <StatusTag labels={unmatchedStatuses} value={row.status} />{" "}
                {row.lastError ? <Obstacle {...row} /> : row.note}
              </div>
            ),
          },
          { ...actionsColumn, render: (_, row) => <Remedies payment={row} /> },
        ]}
      />
    </>
  );
}

function Remedies({
  payment: { id, status, amount, refunded, lastError },
}: {
  payment: UnmatchedPaymentListQuery["unmatchedPayments"]["nodes"][number];
}) {
  const left = yuan(amount - refunded);
  return (
    <Flex gap={8} wrap>
      {(status === "OPEN" || status === "RESOLVED") && (
        <ActionButton
          label={t("退款", "Refund")}
          can="REFUNDS"
          size="small"
          confirm={t(`将 ${left} 退给付款人？不能撤销。`, `Give the payer ${left} back? This cannot be undone.`)}
          done={t("已发起退款", "The refund has been started")}
          action={() => change(Refund, { id })}
        />
      )}
      {(status === "OPEN" || (status === "REFUNDING" && lastError !== null)) && (
        <FormButton<{ note: string }>
          label={t("不退款，说明原因", "Keep and explain")}
          button={{ size: "small" }}
          submitLabel={t("确认", "Close it")}
          onSubmit={({ note }) => change(Resolve, { id, note })}
        >
          <ReasonField name="note" label={t("说明", "Explanation")} autoFocus />
        </FormButton>
      )}
    </Flex>
  );
}
