import { Alert, Form, Radio } from "antd";

import { change, FormButton, graphql, required, t } from "../../kit";
import type { Order } from "./order";

const Return = graphql(`
  mutation OrderGoodsReturn($orderNo: String!, $restock: Boolean!) {
    orderGoodsReturn(orderNo: $orderNo, restock: $restock) { userErrors { code message field } }
  }
`);

const outcomes = [
  { value: true, label: t("已带回且完好，放回库存", "Back and sound: put them on sale again") },
  { value: false, label: t("已变质或丢失，记为报损", "Spoiled or lost: write them off") },
];

/** For an order that was cancelled on its way. */
export function AwaitedGoods({ order: { orderNo, awaitingReturn, deliveryTask } }: { order: Order }) {
  if (!awaitingReturn) return null;
  const rider = deliveryTask?.carrierName ?? t("骑手", "A rider");
  const title = t(
    `货还在${rider}手上，带回之前不计入库存。`,
    `${rider} has the goods. They are out of stock until they are back.`,
  );
  const record = (
    <FormButton<{ restock: boolean }>
      label={t("登记带回", "Record their return")}
      warning={t("登记后不能撤销。", "This cannot be undone.")}
      submitLabel={t("确认登记", "Record it")}
      onSubmit={({ restock }) => change(Return, { orderNo, restock })}
    >
      <Form.Item name="restock" label={t("商品状况", "The goods are")} rules={required}>
        <Radio.Group vertical options={outcomes} />
      </Form.Item>
    </FormButton>
  );
  return <Alert type="warning" role="note" showIcon title={title} action={record} />;
}
