// What coupons, flash sales and rewards have in common: a quantity that runs out, within a period.

import { Flex, Form, Progress } from "antd";

import {
  dayOf,
  FieldRow,
  formatTime,
  now,
  required,
  StatusTag,
  t,
  Time,
  TimeInput,
  today,
  type Labels,
} from "../../kit";
import { colours } from "../../kit/colours";

interface Offer {
  quantity: number;
  remaining: number;
  startsAt: string | null;
  endsAt: string | null;
  stopped: boolean;
}

const phases = {
  coming: { label: t("未开始", "Coming"), tone: "processing" },
  running: { label: t("进行中", "Running"), tone: "success" },
  gone: { label: t("已抢完", "All gone"), tone: "warning" },
  ended: { label: t("已结束", "Ended") },
  stopped: { label: t("已停止", "Stopped") },
} satisfies Labels<string>;

function phaseOf({ remaining, startsAt, endsAt, stopped }: Offer): keyof typeof phases {
  if (stopped) return "stopped";
  if (endsAt && Date.parse(endsAt) <= now()) return "ended";
  if (startsAt && Date.parse(startsAt) > now()) return "coming";
  return remaining > 0 ? "running" : "gone";
}

export function Phase({ offer }: { offer: Offer }) {
  return <StatusTag labels={phases} value={phaseOf(offer)} />;
}

export function Remaining({ offer: { quantity, remaining } }: { offer: Pick<Offer, "quantity" | "remaining"> }) {
  return (
    <Flex vertical style={{ width: 104 }}>
      {remaining} / {quantity}
      <Progress
        aria-hidden
        percent={(100 * remaining) / quantity}
        status="normal"
        strokeColor={colours.second}
        size="small"
        showInfo={false}
      />
    </Flex>
  );
}

export function Period({ offer: { startsAt, endsAt } }: { offer: Pick<Offer, "startsAt" | "endsAt"> }) {
  if (!startsAt && !endsAt) return t("长期", "Always");
  return (
    <Flex vertical>
      {startsAt && (
        <span>
          {t("自", "From")} <Time at={startsAt} />
        </span>
      )}
      {endsAt && (
        <span>
          {t("至", "Until")} <Time at={endsAt} />
        </span>
      )}
    </Flex>
  );
}

type Dates = Partial<Pick<Offer, "startsAt" | "endsAt">>;

/** A form's `sanityCheck` about a period in the past. Dates that are as they were `before` raise none. */
export function checkPeriod({ startsAt, endsAt }: Dates, before: Dates = {}): string | undefined {
  if (endsAt && endsAt !== before.endsAt && Date.parse(endsAt) <= now()) {
    return t(
      `结束时间 ${formatTime(endsAt)} 已经过去，顾客用不上。`,
      `Its end, ${formatTime(endsAt)}, has passed, so no customer can get it.`,
    );
  }
  if (startsAt && startsAt !== before.startsAt && dayOf(startsAt) < today()) {
    return t(
      `开始时间 ${formatTime(startsAt)} 已经过去，保存后立即开始。`,
      `Its start, ${formatTime(startsAt)}, has passed, so it starts at once.`,
    );
  }
  return undefined;
}

export function PeriodFields({ optional }: { optional?: boolean }) {
  const rules = optional ? [] : required;
  return (
    <FieldRow minWidth={150}>
      <Form.Item name="startsAt" label={t("开始时间", "Starts")} rules={rules}>
        <TimeInput placeholder={optional ? t("立即", "At once") : ""} />
      </Form.Item>
      <Form.Item name="endsAt" label={t("结束时间", "Ends")} rules={rules}>
        <TimeInput endOfDay placeholder={optional ? t("长期", "Never") : ""} />
      </Form.Item>
    </FieldRow>
  );
}
