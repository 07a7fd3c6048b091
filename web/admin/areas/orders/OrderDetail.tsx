import { Button, Card, Col, Descriptions, Flex, Row, Typography } from "antd";
import { Link, useNavigate, useParams } from "react-router";

import {
  Can,
  Files,
  Loaded,
  NotFound,
  Page,
  Rows,
  shortNo,
  StatusTag,
  t,
  Time,
  useApi,
  useLiveOrders,
  yuan,
  Yuan,
} from "../../kit";
import { afterSaleStatuses, afterSaleTypes } from "../aftersales/labels";
import { AskWeChatButton, OutsideRefundAlert } from "../books/OutsideRefunds";
import { RefundState, SendNowButton } from "../books/RefundState";
import { taskStatuses } from "../dispatch/labels";
import { CustomerLink } from "../members/customer";
import { AwaitedGoods } from "./AwaitedGoods";
import { EditButton } from "./EditButton";
import { History } from "./History";
import { orderStatuses } from "./labels";
import { Notes } from "./Notes";
import { dueOf, hasParcel, nameOf, OrderByNo, placeOf, type Order } from "./order";
import { CancelButton, HandOverButton, RecordHandOverButton, RefundButton, UnpackButton } from "./OrderActions";
import { PrintButton } from "./print";
import { SwapButton } from "./SwapButton";

export default function OrderDetail() {
  const { orderNo = "" } = useParams();
  useLiveOrders();
  return (
    <Loaded query={useApi(OrderByNo, { orderNo })}>
      {({ order }) => (order ? <Found order={order} /> : <NotFound />)}
    </Loaded>
  );
}

function Found({ order }: { order: Order }) {
  const navigate = useNavigate();
  const actions = (
    <>
      {order.status === "PAID" && (
        <Button type="primary" onClick={() => void navigate(`/bench/${order.orderNo}`)}>
          {t("去打包", "Pack")}
        </Button>
      )}
      <HandOverButton order={order} />
      <PrintButton order={order} what="ticket" />
      {hasParcel(order) && <PrintButton order={order} what="labels" />}
      <EditButton order={order} />
      <UnpackButton order={order} />
      <RecordHandOverButton order={order} />
      {order.payment && <AskWeChatButton orderNo={order.orderNo} />}
      <RefundButton order={order} />
      <CancelButton order={order} />
    </>
  );
  return (
    <Page
      title={`${t("订单", "Order")} #${shortNo(order.orderNo)}`}
      back="/orders"
      tags={<StatusTag labels={orderStatuses} value={order.status} />}
      actions={actions}
    >
      <OutsideRefundAlert orderNo={order.orderNo} />
      <AwaitedGoods order={order} />
      <Notes order={order} />
      <Row gutter={[16, 16]}>
        <Col xs={24} xl={16} className="page">
          <Goods order={order} />
          {order.afterSales.length > 0 && <AfterSales order={order} />}
          {order.refunds.length > 0 && <Refunds order={order} />}
          <Facts order={order} />
        </Col>
        <Col xs={24} xl={8}>
          <History order={order} />
        </Col>
      </Row>
    </Page>
  );
}

function Goods({ order }: { order: Order }) {
  const sums = [
    { label: t("商品", "Goods"), fen: order.subtotal, always: true },
    { label: order.coupon?.template.name ?? t("优惠", "Discount"), fen: -order.discount },
    { label: t("配送费", "Delivery"), fen: order.deliveryFee },
    { label: t("合计", "Total"), fen: order.total, always: true, strong: true },
    { label: t("已退款", "Refunded"), fen: -order.refunded },
    { label: t("还可退款", "Refundable"), fen: order.refundable, always: order.status !== "CREATED" },
  ].filter(({ fen, always }) => always === true || fen !== 0);
  return (
    <Card title={t("商品", "Goods")}>
      <Rows
        rows={order.lines}
        narrow
        columns={[
          {
            title: t("商品", "Product"),
            render: (_, line) => (
              <Flex vertical>
                {nameOf(line)}
                <Typography.Text type="secondary">
                  {yuan(line.price)}/{line.unit}
                  {line.batches.map((batch) => (
                    <Flex key={batch.batchNo} gap={8} align="center" wrap>
                      <a href={batch.traceUrl} target="_blank" rel="noreferrer">
                        {batch.batchNo}
                      </a>
                      {order.status === "PACKED" && line.packedQuantity !== 0 && (
                        <SwapButton
                          orderNo={order.orderNo}
                          line={line}
                          batch={batch}
                          packed
                          label={t("更换", "Swap")}
                        />
                      )}
                    </Flex>
                  ))}
                </Typography.Text>
              </Flex>
            ),
          },
          {
            title: t("数量", "Units"),
            className: "nowrap",
            align: "right",
            render: (_, line) => (
              <Flex vertical>
                ×{line.quantity}
                {line.grams !== null && <Typography.Text type="secondary">{line.grams} g</Typography.Text>}
                {line.refundedQuantity > 0 && (
                  <Typography.Text type="warning">
                    {t(`已退 ${String(line.refundedQuantity)}`, `${String(line.refundedQuantity)} refunded`)}
                  </Typography.Text>
                )}
              </Flex>
            ),
          },
          {
            title: t("小计", "Amount"),
            align: "right",
            render: (_, line) => <Yuan fen={line.price * line.quantity} />,
          },
        ]}
      />
      <Flex vertical gap={4} style={{ maxWidth: 280, margin: "16px 8px 0 auto" }}>
        {sums.map(({ label, fen, strong }) => (
          <Flex key={label} gap={16} justify="space-between" style={{ fontWeight: strong ? 600 : undefined }}>
            {label} <Yuan fen={fen} />
          </Flex>
        ))}
      </Flex>
    </Card>
  );
}

function AfterSales({ order }: { order: Order }) {
  return (
    <Card title={t("售后", "After-sales")}>
      <Rows
        rows={order.afterSales}
        showHeader={false}
        narrow
        columns={[
          { render: (_, claim) => <StatusTag labels={afterSaleStatuses} value={claim.status} />, width: 120 },
          {
            render: (_, { id, type, reason }) => {
              const text = `${afterSaleTypes[type].label} · ${reason}`;
              return (
                <Can permission="REFUNDS" otherwise={text}>
                  <Link to={`/after-sales/${id}`}>{text}</Link>
                </Can>
              );
            },
          },
          { render: (_, claim) => <Yuan fen={claim.amount || null} />, align: "right" },
        ]}
      />
    </Card>
  );
}

function Refunds({ order }: { order: Order }) {
  return (
    <Card title={t("退款", "Refunds")}>
      <Rows
        rows={order.refunds}
        showHeader={false}
        narrow
        columns={[
          {
            render: (_, refund) => (
              <Flex vertical gap={4} align="start">
                <RefundState refund={refund} />
                <SendNowButton refund={refund} />
              </Flex>
            ),
          },
          { render: (_, { reason }) => <span className="prose">{reason}</span> },
          { render: (_, refund) => <Yuan fen={refund.amount} />, align: "right" },
        ]}
      />
    </Card>
  );
}

function Facts({ order }: { order: Order }) {
  const { address, customer, deliveryTask: task, payment } = order;
  const facts = [
    { label: t("订单号", "Number"), children: <Typography.Text copyable>{order.orderNo}</Typography.Text> },
    customer && { label: t("顾客", "Customer"), children: <CustomerLink customer={customer} /> },
    { label: t("送达时间", "Due"), children: dueOf(order) },
    order.collectBy ? { label: t("最晚取货", "Collect by"), children: <Time at={order.collectBy} /> } : null,
    address && { label: t("收货人", "Contact"), children: `${address.contact} ${address.phone}` },
    address && { label: t("地址", "Address"), children: placeOf(address) },
    task && {
      label: t("骑手", "Rider"),
      children: (
        <span>
          {task.riderName} <StatusTag labels={taskStatuses} value={task.status} />
        </span>
      ),
    },
    task?.images.length ? { label: t("送达照片", "At the door"), children: <Files files={task.images} /> } : null,
    payment?.transactionId
      ? {
          label: t("微信支付单号", "WeChat Pay"),
          children: <Typography.Text copyable>{payment.transactionId}</Typography.Text>,
        }
      : null,
  ];
  return (
    <Card title={t("订单信息", "Details")}>
      <Descriptions
        column={1}
        size="small"
        colon={false}
        styles={{ label: { width: 96 } }}
        items={facts.filter((fact) => fact !== null)}
      />
    </Card>
  );
}
