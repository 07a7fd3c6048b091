import { Card, Empty, Grid, Table, type CardProps, type TableColumnType, type TableProps } from "antd";
import type { MouseEvent } from "react";
import { useNavigate } from "react-router";

import { t } from "../../common/language";

export interface RowsProps<Row> extends Omit<TableProps<Row>, "dataSource" | "columns" | "scroll"> {
  rows: readonly Row[];
  columns: TableColumnType<Row>[];
  /** What to say when there are none. */
  empty?: string;
  /** Where a click on a row leads. Put a link in a column too, for the keyboard. */
  href?: (row: Row) => string;
  /** Its columns wrap, and are few enough to stand side by side on a phone. */
  narrow?: boolean;
}

/**
 * The column of a row's buttons: spread it, and add a `render`. It is not pinned, since it would then cover other
 * columns.
 */
export const actionsColumn = { title: t("操作", "Actions"), className: "actions" } as const;

/**
 * A table of rows that are all at hand. They are told apart by `id`, unless `rowKey` says otherwise. On a phone, each
 * row is stacked.
 */
export function Rows<Row extends object>({
  rows,
  columns,
  empty = t("这里还没有内容", "Nothing here"),
  href,
  narrow,
  ...table
}: RowsProps<Row>) {
  const navigate = useNavigate();
  const stacked = Grid.useBreakpoint().md === false && !narrow;

  function openOnClick({ target, currentTarget }: MouseEvent, path: string) {
    // A dialog that a row's button opened is outside the row, but React brings its clicks here.
    const inRow = target instanceof Element && currentTarget.contains(target);
    if (!inRow || target.closest("a, button, input, label")) return;
    const selectedText = getSelection()?.toString();
    if (!selectedText) void navigate(path);
  }

  const onRow: TableProps<Row>["onRow"] =
    href && ((row) => ({ className: "clickable", onClick: (event: MouseEvent) => openOnClick(event, href(row)) }));
  return (
    <Table<Row>
      rowKey="id"
      size="middle"
      className={stacked ? "stacked" : undefined}
      showHeader={!stacked}
      scroll={stacked || narrow ? undefined : { x: true }}
      pagination={false}
      dataSource={rows}
      columns={stacked ? columns.map(labelled) : columns}
      onRow={onRow}
      locale={{
        emptyText: table.loading ? (
          <div style={{ height: 120 }} />
        ) : (
          <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={empty} />
        ),
      }}
      {...table}
    />
  );
}

/** A stacked row has no header above it, so each cell carries its column's title for the style sheet. */
function labelled<Row>(column: TableColumnType<Row>, index: number): TableColumnType<Row> {
  return {
    ...column,
    align: undefined,
    width: undefined,
    onCell: () => ({ "data-label": column.title, "data-column": index }) as object,
  };
}

/** A card that a table fills to its edges. */
export function TableCard(props: CardProps) {
  return <Card {...props} styles={{ body: { padding: 0, overflow: "hidden" } }} />;
}
