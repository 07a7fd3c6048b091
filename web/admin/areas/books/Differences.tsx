import { Flex, Typography } from "antd";

import {
  change,
  DayInput,
  Filters,
  FlagFilter,
  formatDay,
  FormButton,
  graphql,
  PagedTable,
  ReasonField,
  t,
  useFilters,
  Yuan,
} from "../../kit";
import { differenceKinds } from "./labels";

const List = graphql(`
  query BillDifferences($day: Date, $resolved: Boolean, $after: String) {
    billDifferences(day: $day, resolved: $resolved, after: $after) {
      nodes { id day kind reference shopAmount wechatAmount note }
      pageInfo { hasNextPage endCursor }
      totalCount
    }
  }
`);

const Resolve = graphql(`
  mutation BillDifferenceResolve($id: ID!, $note: String!) {
    billDifferenceResolve(id: $id, note: $note) { userErrors { code message field } }
  }
`);

export function Differences() {
  const filters = useFilters();
  const day = filters.text("day");
  return (
    <>
      <Filters>
        <DayInput
          value={day}
          aria-label={t("账单日期", "Day of the bill")}
          placeholder={t("账单日期", "Day of the bill")}
          style={{ width: 160 }}
          onChange={(picked) => filters.set({ day: picked })}
        />
        <FlagFilter name="all" label={t("包括已说明的", "Include those explained")} />
      </Filters>
      <PagedTable
        query={List}
        variables={{ day, resolved: filters.flag("all") ? null : false }}
        select={(data) => data.billDifferences}
        empty={t("没有需要说明的差异", "No difference needs explaining")}
        columns={[
          {
            title: t("差异", "Difference"),
            render: (_, { kind, reference }) => (
              <Flex vertical>
                {differenceKinds[kind].label}
                <Typography.Text type="secondary" copyable>
                  {reference}
                </Typography.Text>
              </Flex>
            ),
          },
          { title: t("日期", "Day"), render: (_, row) => formatDay(row.day) },
          {
            title: t("本店", "The shop has"),
            align: "right",
            render: (_, row) => <Yuan fen={row.shopAmount || null} />,
          },
          {
            title: t("微信", "WeChat has"),
            align: "right",
            render: (_, row) => <Yuan fen={row.wechatAmount || null} />,
          },
          {
            title: t("说明", "Explanation"),
            render: (_, { id, note }) => (note ? <div className="prose cell">{note}</div> : <ExplainButton id={id} />),
          },
        ]}
      />
    </>
  );
}

function ExplainButton({ id }: { id: string }) {
  return (
    <FormButton<{ note: string }>
      label={t("说明原因", "Explain")}
      button={{ size: "small" }}
      warning={t("差异将就此关闭，不会动用任何款项。", "This closes the difference for good. No money moves.")}
      submitLabel={t("关闭差异", "Close the difference")}
      onSubmit={(values) => change(Resolve, { id, ...values })}
    >
      <ReasonField name="note" label={t("说明", "Explanation")} autoFocus />
    </FormButton>
  );
}
