import { Alert } from "antd";

import { t } from "../../kit";

/** For a form that takes an order from the rider who has left the shop with it. */
export function GoodsWithRider({ name }: { name?: string | null }) {
  const rider = name ?? t("骑手", "A rider");
  const title = t(
    `货在${rider}手上。请打电话让其带回门店。`,
    `${rider} has the goods. Call them, and have the parcel brought back.`,
  );
  return <Alert type="warning" role="note" showIcon title={title} style={{ marginBottom: 16 }} />;
}
