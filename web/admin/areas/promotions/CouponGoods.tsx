import { Button, Popover } from "antd";

import { ProductName, t } from "../../kit";
import { useCategoryOptions } from "../catalog/useCategories";

interface Props {
  categoryIds: string[];
  productIds: string[];
}

/** A link that lists the goods to which a coupon is limited. A coupon for everything has none. */
export function CouponGoods({ categoryIds, productIds }: Props) {
  if (categoryIds.length + productIds.length === 0) return null;
  return (
    <Popover trigger="click" placement="bottom" content={<Goods categoryIds={categoryIds} productIds={productIds} />}>
      <Button type="link" size="small" style={{ alignSelf: "start", padding: 0 }}>
        {t("限部分商品", "On some goods")}
      </Button>
    </Popover>
  );
}

function Goods({ categoryIds, productIds }: Props) {
  const categories = useCategoryOptions().filter(({ value }) => categoryIds.includes(value));
  return (
    <ul style={{ maxWidth: 280, maxHeight: 320, margin: 0, paddingLeft: 20, overflowY: "auto" }}>
      {categories.map(({ value, label }) => (
        <li key={value}>{t(`分类：${label}`, `Category: ${label}`)}</li>
      ))}
      {productIds.map((id) => (
        <li key={id}>
          <ProductName id={id} />
        </li>
      ))}
    </ul>
  );
}
