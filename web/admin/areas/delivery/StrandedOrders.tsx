import { Alert } from "antd";

import { formatWindow, graphql, OrderLink, PagedTable, t, Time, useApi } from "../../kit";

const Stranded = graphql(`
  query StrandedOrders($after: String) {
    strandedOrders(after: $after) {
      nodes { id orderNo createdAt window { startsAt endsAt } address { contact phone } }
      pageInfo { hasNextPage endCursor }
      totalCount
    }
  }
`);

/** The orders whose slot has been withdrawn, if there are any. */
export function StrandedOrders() {
  const query = useApi(Stranded, {});
  if (query.isPending || query.data?.strandedOrders.totalCount === 0) return null;
  return (
    <PagedTable
      query={Stranded}
      variables={{}}
      select={(data) => data.strandedOrders}
      title={() => (
        <Alert
          type="warning"
          showIcon
          title={t(
            "这些订单的时段已撤销。请照常配送、改到别的时段，或取消。",
            "The slots of these orders were withdrawn. Deliver them anyway, move them, or cancel them.",
          )}
        />
      )}
      href={(order) => `/orders/${order.orderNo}`}
      columns={[
        { title: t("订单号", "Order"), render: (_, order) => <OrderLink orderNo={order.orderNo} short /> },
        { title: t("原定时段", "Was due"), render: (_, order) => formatWindow(order.window) },
        {
          title: t("收货人", "Contact"),
          render: (_, { address }) => (address ? `${address.contact} ${address.phone}` : "—"),
        },
        { title: t("下单时间", "Placed"), render: (_, order) => <Time at={order.createdAt} /> },
      ]}
    />
  );
}
