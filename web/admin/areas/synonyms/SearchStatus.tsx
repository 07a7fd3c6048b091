import { Alert } from "antd";

import type { MeaningState } from "../../generated/graphql";
import { graphql, Loaded, t, useApi } from "../../kit";

const Status = graphql(`
  query SearchStatus {
    searchStatus { meaning reason products embedded }
  }
`);

const states: Record<MeaningState, { type: "success" | "info" | "warning"; title: string }> = {
  READY: { type: "success", title: t("正在按关键词和语义搜索。", "Search goes by keywords and by meaning.") },
  OFF: {
    type: "info",
    title: t("语义搜索已关闭，只按关键词搜索。", "Search by meaning is off, so keywords alone answer."),
  },
  NO_PGVECTOR: {
    type: "warning",
    title: t("数据库缺少 pgvector，只按关键词搜索。", "The database lacks pgvector, so keywords alone answer."),
  },
  FETCHING: {
    type: "info",
    title: t("正在下载语义模型，暂时只按关键词搜索。", "The model is being fetched. Until then keywords alone answer."),
  },
  FAILED: {
    type: "warning",
    title: t(
      "语义模型未能载入，暂时只按关键词搜索。",
      "The model could not be loaded. Until it is, keywords alone answer.",
    ),
  },
};

export function SearchStatus() {
  return (
    <Loaded query={useApi(Status, {}, { refetchInterval: 30_000 })}>
      {({ searchStatus: { meaning, reason, products, embedded } }) => {
        const share = `${embedded} / ${products}`;
        const progress = meaning === "READY" ? t(`已收录 ${share} 个商品。`, `${share} products are indexed.`) : "";
        return (
          <Alert
            role="status"
            showIcon
            type={states[meaning].type}
            title={`${states[meaning].title} ${progress}`}
            description={meaning === "FAILED" && reason}
          />
        );
      }}
    </Loaded>
  );
}
