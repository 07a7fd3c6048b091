import { Flex, Typography } from "antd";

import { ActionButton, actionsColumn, change, graphql, Page, PagedTable, t, Time } from "../../kit";

const List = graphql(`
  query ParkedEvents($after: String) {
    parkedEvents(after: $after) {
      nodes { number type aggregate lastError createdAt }
      pageInfo { hasNextPage endCursor }
      totalCount
    }
  }
`);

const Retry = graphql(`
  mutation ParkedEventRetry($number: String!) {
    parkedEventRetry(number: $number) { userErrors { code message field } }
  }
`);

const RetryAll = graphql(`
  mutation ParkedEventRetryAll {
    parkedEventRetryAll { userErrors { code message field } }
  }
`);

export default function ParkedEvents() {
  return (
    <Page
      title={t("搁置的任务", "Parked events")}
      hint={t(
        "连续失败十次的后台任务会停在这里。排除原因后再重试。因服务暂时不可用而失败的任务会自动重试，不在此列。",
        "Background work that has failed ten times waits here. Put the cause right, then retry it. Work that only waits for a service to come back is retried by itself.",
      )}
      actions={
        <ActionButton
          label={t("全部重试", "Retry all")}
          type="primary"
          done={t("已全部重新排队", "All are queued again")}
          action={() => change(RetryAll, {})}
        />
      }
    >
      <PagedTable
        query={List}
        variables={{}}
        select={(data) => data.parkedEvents}
        rowKey="number"
        refetchInterval={30_000}
        empty={t("没有搁置的任务", "Nothing is parked")}
        columns={[
          {
            title: t("任务", "Event"),
            render: (_, event) => (
              <Flex vertical>
                {event.type}
                <Typography.Text type="secondary" copyable>
                  {event.aggregate}
                </Typography.Text>
              </Flex>
            ),
          },
          {
            title: t("失败原因", "Last error"),
            render: (_, event) => <div className="prose cell">{event.lastError}</div>,
          },
          { title: t("产生时间", "Arose"), render: (_, event) => <Time at={event.createdAt} /> },
          {
            ...actionsColumn,
            render: (_, { number }) => (
              <ActionButton
                label={t("重试", "Retry")}
                size="small"
                done={t("已重新排队", "It is queued again")}
                action={() => change(Retry, { number })}
              />
            ),
          },
        ]}
      />
    </Page>
  );
}
