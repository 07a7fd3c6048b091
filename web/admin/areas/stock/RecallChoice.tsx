import { Link } from "react-router";

import { actionsColumn, Page, t, TabsFilter, useCan, useFilters, type Labels } from "../../kit";
import { batchColumns, recallPath } from "./batch";
import { BatchTable } from "./BatchTable";
import { RecallBuyers } from "./RecallBuyers";

const views: Labels<"buyers"> = { buyers: { label: t("已召回批次的买家", "Buyers of recalled batches") } };

/** Whoever calls the buyers may have no right to stock, and then sees only them. */
export default function RecallChoice() {
  const can = useCan();
  const view = useFilters().choice("show", views);
  const buyers = !can("INVENTORY") || (can("ORDERS") && view === "buyers");
  const hint = buyers
    ? t("逐一联系买家，并记下已通知的。", "Reach each buyer, and mark who has been told.")
    : t(
        "先找到批次，看清哪些订单受影响，再决定是否召回。",
        "Find the batch and see which orders it reached. Nothing happens until you confirm.",
      );
  return (
    <Page title={t("召回", "Recall")} hint={hint}>
      {can("INVENTORY") && can("ORDERS") && (
        <TabsFilter name="show" labels={views} all={t("查找批次", "Find a batch")} />
      )}
      {buyers ? <RecallBuyers /> : <Batches />}
    </Page>
  );
}

function Batches() {
  const { name, state, supplier, received, onShelf } = batchColumns;
  return (
    <BatchTable
      href={recallPath}
      columns={[
        name,
        state,
        supplier,
        received,
        onShelf,
        {
          ...actionsColumn,
          render: (_, batch) => <Link to={recallPath(batch)}>{t("查看影响", "See its reach")}</Link>,
        },
      ]}
    />
  );
}
