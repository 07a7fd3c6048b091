import { LeftOutlined, RightOutlined } from "@ant-design/icons";
import { keepPreviousData } from "@tanstack/react-query";
import { Button, Flex, Typography } from "antd";
import { useLocation, useNavigate } from "react-router";

import type { Operation } from "../../common/http";
import { t } from "../../common/language";
import { useApi, type Connection } from "./data";
import { Failure } from "./Loaded";
import { Rows, TableCard, type RowsProps } from "./Rows";

interface Props<Data, Variables, Row> extends Omit<RowsProps<NoInfer<Row>>, "rows"> {
  /** A query that takes `$after: String`. */
  query: Operation<Data, Variables>;
  variables: NoInfer<Variables>;
  select: (data: Data) => Connection<Row> | null | undefined;
  refetchInterval?: number;
}

/** One page of a connection at a time, with its loading, empty and failed states. */
export function PagedTable<Data, Variables extends { after?: string | null }, Row extends object>(
  props: Props<Data, Variables, Row>,
) {
  const { query, variables, select, refetchInterval, ...table } = props;
  const [cursors, setCursors] = useCursors(query.toString() + JSON.stringify(variables));
  const result = useApi(
    query,
    { ...variables, after: cursors.at(-1) },
    { placeholderData: keepPreviousData, refetchInterval },
  );
  const page = result.data && select(result.data);
  const next = page?.pageInfo.hasNextPage && !result.isPlaceholderData ? page.pageInfo.endCursor : null;
  if (result.isLoadingError) return <Failure query={result} />;

  return (
    <TableCard>
      <Failure query={result} />
      <Rows<Row> {...table} rows={page?.nodes ?? []} loading={result.isPending || result.isPlaceholderData} />
      {(cursors.length > 0 || !!page?.nodes.length) && (
        <Flex gap={8} align="center" style={{ padding: "8px 12px" }}>
          <Typography.Text type="secondary" style={{ flex: 1 }}>
            {page?.totalCount !== undefined && t(`共 ${page.totalCount} 条`, `${page.totalCount} in all`)}
          </Typography.Text>
          <Button
            type="text"
            icon={<LeftOutlined />}
            aria-label={t("上一页", "Previous page")}
            disabled={cursors.length === 0}
            onClick={() => setCursors(cursors.slice(0, -1))}
          />
          {cursors.length + 1}
          <Button
            type="text"
            icon={<RightOutlined />}
            aria-label={t("下一页", "Next page")}
            disabled={!next}
            onClick={() => {
              if (next) setCursors([...cursors, next]);
            }}
          />
        </Flex>
      )}
    </TableCard>
  );
}

/** The cursors that led to a list's present page. They live in the history's entry, so Back returns to that page. */
function useCursors(list: string) {
  const location = useLocation();
  const navigate = useNavigate();
  const cursorsByList = location.state as Record<string, string[] | undefined> | null;
  const set = (cursors: string[]) =>
    void navigate(
      { search: location.search },
      { replace: true, preventScrollReset: true, state: { ...cursorsByList, [list]: cursors } },
    );
  return [cursorsByList?.[list] ?? [], set] as const;
}
