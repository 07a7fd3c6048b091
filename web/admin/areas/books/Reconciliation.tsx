import { t, TabbedPage } from "../../kit";
import { BookCheck } from "./BookCheck";
import { Differences } from "./Differences";
import { Notifications } from "./Notifications";
import { ShippingReports } from "./ShippingReports";
import { UnmatchedPayments } from "./UnmatchedPayments";

export default function Reconciliation() {
  return (
    <TabbedPage
      title={t("对账", "Reconciliation")}
      tabs={[
        { key: "differences", label: t("账单差异", "Bill differences"), children: <Differences /> },
        { key: "unmatched", label: t("无单收款", "Unmatched payments"), children: <UnmatchedPayments /> },
        { key: "books", label: t("账目自检", "Book check"), children: <BookCheck /> },
        { key: "shipping", label: t("发货上报", "Shipping reports"), children: <ShippingReports /> },
        { key: "notifications", label: t("支付通知", "Payment notifications"), children: <Notifications /> },
      ]}
    />
  );
}
