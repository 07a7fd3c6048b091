import { DownloadOutlined } from "@ant-design/icons";
import { Card, Col, Descriptions, Flex, Row, Statistic, Tag, Typography } from "antd";
import { Link } from "react-router";

import { mutate } from "../../../common/api";
import type { DailyCloseQuery } from "../../generated/graphql";
import {
  ActionButton,
  addDays,
  change,
  DaysFilter,
  Filters,
  formatDay,
  graphql,
  Loaded,
  Page,
  Rows,
  t,
  TableCard,
  Time,
  today,
  useApi,
  useFilters,
  Yuan,
  yuan,
} from "../../kit";

const Close = graphql(`
  query DailyClose($from: Date!, $to: Date!) {
    dailyClose(from: $from, to: $to) {
      day orders goods discounts deliveryFees latePayments receipts refunds refundsOffline refundsAccepted
      unmatchedPayments unmatchedRefunds net
      bill { payments refunds otherPayments otherRefunds openDifferences matchedAt }
    }
  }
`);

const Match = graphql(`
  mutation BillMatch($day: Date!) {
    billMatch(day: $day) { userErrors { code message field } }
  }
`);

const Export = graphql(`
  mutation DailyCloseExport($from: Date!, $to: Date!) {
    dailyCloseExport(from: $from, to: $to, wording: WORDS) { link { url } userErrors { code message field } }
  }
`);

type Day = DailyCloseQuery["dailyClose"][number];

const names = {
  orders: t("订单数", "Orders"),
  receipts: t("实收", "Receipts"),
  refunds: t("退款", "Refunds"),
  net: t("净收入", "Net"),
};
const amounts = ["receipts", "refunds", "net"] as const;

export default function DailyClose() {
  const filters = useFilters();
  const to = filters.text("to") ?? today();
  const from = filters.text("from") ?? addDays(to, -13);

  async function download() {
    const { link } = await mutate(Export, { from, to });
    if (link) location.assign(link.url);
  }

  return (
    <Page
      title={t("日结", "Daily close")}
      hint={t(
        "每天 10:00 后自动核对前一天的微信账单。金额未扣除微信手续费。",
        "WeChat's bill for a day is matched after 10:00 on the next. WeChat's fees are not deducted.",
      )}
      actions={
        <ActionButton
          label={t("导出", "Export")}
          icon={<DownloadOutlined aria-hidden />}
          done={null}
          action={download}
        />
      }
    >
      <Filters>
        <DaysFilter fallback={[from, to]} />
      </Filters>
      <Loaded query={useApi(Close, { from, to })}>
        {({ dailyClose: days }) => (
          <>
            <Totals days={days} />
            <TableCard>
              <Rows<Day>
                rowKey="day"
                rows={days.toReversed()}
                expandable={{ expandedRowRender: (day) => <Breakdown day={day} /> }}
                columns={[
                  { title: t("日期", "Day"), render: (_, { day }) => formatDay(day) },
                  { title: names.orders, dataIndex: "orders", align: "right" },
                  ...amounts.map((key) => ({
                    title: names[key],
                    align: "right" as const,
                    render: (_: unknown, day: Day) => <Yuan fen={day[key]} />,
                  })),
                  { title: t("微信账单", "WeChat's bill"), width: 260, render: (_, day) => <BillState day={day} /> },
                ]}
              />
            </TableCard>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Totals({ days }: { days: Day[] }) {
  return (
    <Row gutter={[16, 16]}>
      {(["orders", ...amounts] as const).map((key) => {
        const sum = days.reduce((total, day) => total + day[key], 0);
        return (
          <Col key={key} xs={12} lg={6}>
            <Card size="small">
              <Statistic title={names[key]} value={sum} formatter={key === "orders" ? undefined : () => yuan(sum)} />
            </Card>
          </Col>
        );
      })}
    </Row>
  );
}

function BillState({ day: { day, bill } }: { day: Day }) {
  if (!bill && day >= today()) {
    return <Typography.Text type="secondary">{t("次日出账单", "It comes the next day")}</Typography.Text>;
  }
  const label = bill ? t("重新对账", "Match again") : t("立即对账", "Match now");
  return (
    <Flex gap={8} align="center" justify="space-between">
      {!bill && <Tag>{t("未对账", "Not matched")}</Tag>}
      {bill?.openDifferences === 0 && <Tag color="green">{t("已对平", "Reconciled")}</Tag>}
      {!!bill?.openDifferences && (
        <Link to={`/reconciliation?day=${day}`}>
          <Tag color="red">{t(`${bill.openDifferences} 笔差异`, `${bill.openDifferences} to explain`)}</Tag>
        </Link>
      )}
      <ActionButton
        label={label}
        type="link"
        size="small"
        done={t("已核对账单", "The bill has been matched")}
        action={() => change(Match, { day })}
      />
    </Flex>
  );
}

/** How a day's figures come about, and what the bill says of them. */
function Breakdown({ day }: { day: Day }) {
  const figures = [
    [t("商品金额", "Goods"), day.goods],
    [t("优惠券抵扣", "Less coupons"), day.discounts],
    [t("配送费", "Delivery fees"), day.deliveryFees],
    [t("取消后到账", "Paid after cancelling"), day.latePayments],
    [t("线下退款", "Refunded outside WeChat"), day.refundsOffline],
    [t("微信受理的退款", "Refunds that WeChat took on"), day.refundsAccepted],
    [t("账单收款", "Payments on the bill"), day.bill?.payments ?? null],
    [t("账单退款", "Refunds on the bill"), day.bill?.refunds ?? null],
    [t("无单收款", "Unmatched payments"), day.unmatchedPayments],
    [t("无单收款的退款", "Refunds of those"), day.unmatchedRefunds],
    [t("其他收银渠道收款", "Other tills' payments"), day.bill?.otherPayments ?? null],
    [t("其他收银渠道退款", "Other tills' refunds"), day.bill?.otherRefunds ?? null],
  ] as const;
  return (
    <Flex vertical gap={8} style={{ contain: "inline-size" }}>
      <Descriptions
        size="small"
        layout="vertical"
        colon={false}
        column={4}
        items={figures.map(([label, fen]) => ({ label, children: <Yuan fen={fen} /> }))}
      />
      {day.bill && (
        <Typography.Text type="secondary">
          {t("核对于", "Matched")} <Time at={day.bill.matchedAt} />
        </Typography.Text>
      )}
    </Flex>
  );
}
