import { Alert, Card, Empty, Flex, Tag, Typography } from "antd";

import type { SlotFragment } from "../../generated/graphql";
import {
  Can,
  clockOf,
  dayOf,
  formatDay,
  formatWindow,
  graphql,
  Loaded,
  now,
  OrderLink,
  Page,
  PagedTable,
  t,
  Time,
  useApi,
} from "../../kit";
import { CloseDayButton, NewSlotButton, RemoveButton, ReopenButton, ResizeButton } from "./SlotActions";
import { Timetable } from "./Timetable";
import { weekdayOf } from "./weekdays";

graphql(`
  fragment Slot on DeliverySlot { id startsAt endsAt cutOffAt capacity remaining version }
`);

const Calendar = graphql(`
  query SlotCalendar {
    deliverySlots { ...Slot }
    deliverySchedule { ...Timetable closedDays { day note } }
  }
`);

export default function Slots() {
  return (
    <Page
      title={t("配送时段", "Slots")}
      actions={
        <>
          <CloseDayButton />
          <NewSlotButton />
        </>
      }
    >
      <Can permission="ORDERS">
        <Stranded />
      </Can>
      <Loaded query={useApi(Calendar, {}, { refetchInterval: 30_000 })}>
        {({ deliverySlots: slots, deliverySchedule: schedule }) => {
          const days = [
            ...new Set([...slots.map((slot) => dayOf(slot.startsAt)), ...schedule.closedDays.map(({ day }) => day)]),
          ].sort();
          return (
            <>
              <Timetable schedule={schedule} />
              {days.length === 0 && <Empty description={t("接下来没有配送时段", "No slot lies ahead")} />}
              <div
                style={{
                  display: "grid",
                  gap: 16,
                  gridTemplateColumns: "repeat(auto-fill, minmax(min(300px, 100%), 1fr))",
                }}
              >
                {days.map((day) => (
                  <Day
                    key={day}
                    day={day}
                    slots={slots.filter((slot) => dayOf(slot.startsAt) === day)}
                    closed={schedule.closedDays.find((closed) => closed.day === day)}
                  />
                ))}
              </div>
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}

function Day({ day, slots, closed }: { day: string; slots: SlotFragment[]; closed?: { note: string | null } }) {
  return (
    <Card
      size="small"
      role="group"
      aria-label={day}
      title={`${formatDay(day)} · ${weekdayOf(day)}`}
      extra={closed ? <ReopenButton day={day} /> : <CloseDayButton day={day} />}
    >
      <Flex vertical gap={8}>
        {closed && (
          <span>
            <Tag color="red">{t("休息", "Closed")}</Tag> {closed.note}
          </span>
        )}
        {slots.map((slot) => (
          <Flex key={slot.id} gap={8} align="center">
            <Flex vertical flex={1} align="start">
              <b>
                {clockOf(slot.startsAt)}–{clockOf(slot.endsAt)}
              </b>
              <Room slot={slot} />
            </Flex>
            <RemoveButton slot={slot} />
            <ResizeButton slot={slot} />
          </Flex>
        ))}
      </Flex>
    </Card>
  );
}

function Room({ slot }: { slot: SlotFragment }) {
  if (Date.parse(slot.cutOffAt) <= now()) return <Tag>{t("已截单", "Past cut-off")}</Tag>;
  if (slot.remaining === 0) return <Tag color="orange">{t("已满", "Full")}</Tag>;
  const [remaining, capacity] = [String(slot.remaining), String(slot.capacity)];
  return (
    <Typography.Text type="secondary">
      {t(`余 ${remaining} / ${capacity}`, `${remaining} of ${capacity} left`)}
    </Typography.Text>
  );
}

const StrandedOrders = graphql(`
  query StrandedOrders($after: String) {
    strandedOrders(after: $after) {
      nodes { id orderNo createdAt window { startsAt endsAt } address { contact phone } }
      pageInfo { hasNextPage endCursor }
      totalCount
    }
  }
`);

function Stranded() {
  const query = useApi(StrandedOrders, {});
  if (query.isPending || query.data?.strandedOrders.totalCount === 0) return null;
  return (
    <PagedTable
      query={StrandedOrders}
      variables={{}}
      select={(data) => data.strandedOrders}
      title={() => (
        <Alert
          type="warning"
          showIcon
          title={t(
            "这些订单的时段已撤销。请照常配送、改到别的时段，或取消。",
            "The slots of these orders were withdrawn. Deliver them anyway, move them, or cancel them.",
          )}
        />
      )}
      href={(order) => `/orders/${order.orderNo}`}
      columns={[
        { title: t("订单号", "Order"), render: (_, order) => <OrderLink orderNo={order.orderNo} short /> },
        { title: t("原定时段", "Was due"), render: (_, order) => formatWindow(order.window) },
        {
          title: t("收货人", "Contact"),
          render: (_, { address }) => (address ? `${address.contact} ${address.phone}` : "—"),
        },
        { title: t("下单时间", "Placed"), render: (_, order) => <Time at={order.createdAt} /> },
      ]}
    />
  );
}
