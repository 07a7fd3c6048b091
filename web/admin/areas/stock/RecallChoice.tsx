import { Link } from "react-router";

import { actionsColumn, Page, t } from "../../kit";
import { batchColumns, recallPath } from "./batch";
import { BatchTable } from "./BatchTable";

export default function RecallChoice() {
  const { name, state, supplier, received, onShelf } = batchColumns;
  return (
    <Page title={t("召回", "Recall")} hint={t("先找到批次，看清哪些订单受影响，再决定是否召回。", "Find the batch and see which orders it reached. Nothing happens until you confirm.")}>
      <BatchTable
        href={recallPath}
        columns={[
          name, state, supplier, received, onShelf,
          { ...actionsColumn, render: (_, batch) => <Link to={recallPath(batch)}>{t("查看影响", "See its reach")}</Link> },
        ]}
      />
    </Page>
  );
}
