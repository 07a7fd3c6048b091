import { Alert, App, Button } from "antd";
import { useRef, useState } from "react";

import { change, graphql, messageOf, refresh, Refusal, t } from "../../kit";
import { mutatingButtonClass } from "../../kit/gestures";
import { nameOf, unitsOf, type Line, type Order } from "../orders/order";
import { PackLine, type Entry } from "./PackLine";
import { orderNoLength, parseGrams } from "./scale";

const Pack = graphql(`
  mutation OrderPack(
    $orderNo: String!
    $weights: [LineWeightInput!]!
    $missing: [LineUnitsInput!]!
    $confirmed: Boolean!
    $version: Int!
  ) {
    orderPack(orderNo: $orderNo, weights: $weights, missing: $missing, confirmed: $confirmed, version: $version) {
      userErrors { code message field }
    }
  }
`);

interface State {
  sending?: boolean;
  /** An error that concerns no single line. */
  problem?: string;
  /** Errors by the id of their line. */
  lineProblems?: Record<string, string>;
}

/** Enter goes from each weight to the next, and then to the button. */
export function PackForm({
  order,
  autoFocus,
  onScan,
}: {
  order: Order;
  autoFocus: boolean;
  onScan: (digits: string) => void;
}) {
  const { modal } = App.useApp();
  const form = useRef<HTMLDivElement>(null);
  const [entries, setEntries] = useState<Record<string, Entry | undefined>>({});
  // What the packer has seen. An edit or a refund that arrives meanwhile must be acknowledged.
  const [seen, setSeen] = useState(order);
  const [state, setState] = useState<State>({});

  const lines = order.lines.filter((line) => unitsOf(line) > 0);
  const entryOf = (line: Line) => entries[line.id] ?? { weight: "", missing: 0 };
  const weighed = lines.filter((line) => entryOf(line).weight.trim() && entryOf(line).missing < unitsOf(line));
  const short = lines.filter((line) => entryOf(line).missing > 0);
  const agree = (title: string, okText: string) =>
    modal.confirm({ title, okText, cancelText: t("返回", "Go back"), focusable: { autoFocusButton: "cancel" } });

  async function send(confirmed: boolean) {
    const weights = weighed.map((line) => ({ lineId: line.id, grams: parseGrams(entryOf(line).weight) ?? 0 }));
    const missing = short.map((line) => ({ lineId: line.id, quantity: entryOf(line).missing }));
    setState({ sending: true });
    try {
      await change(Pack, { orderNo: order.orderNo, weights, missing, confirmed, version: seen.version });
    } catch (error) {
      const [first] = error instanceof Refusal ? error.userErrors : [];
      const line = first?.field?.[0] === "weights" ? weighed[Number(first.field[1])] : undefined;
      setState(line && first ? { lineProblems: { [line.id]: first.message } } : { problem: messageOf(error) });
      if (first?.code !== "NEEDS_CONFIRMATION") {
        void refresh();
        return;
      }
      const agreed = await agree(messageOf(error), t("重量无误", "The weight is right"));
      if (agreed) await send(true);
    }
  }

  async function pack() {
    const unread = weighed.filter((line) => parseGrams(entryOf(line).weight) === null);
    if (unread.length > 0) {
      setState({
        lineProblems: Object.fromEntries(
          unread.map((line) => [line.id, t("请输入克数，如 512", "Type grams, such as 512.")]),
        ),
      });
      return;
    }
    const unweighed =
      weighed.length === 0 && lines.some((line) => line.unitGrams && entryOf(line).missing < unitsOf(line));
    if (unweighed) {
      const question = t("还没有称重。按标称重量打包吗？", "Nothing has been weighed. Pack it at the promised weight?");
      const agreed = await agree(question, t("不称重，直接打包", "Pack it unweighed"));
      if (!agreed) return;
    }
    if (short.length > 0) {
      const question = t(
        "缺货的商品会退款并报损，不能撤销。",
        "Missing units are refunded and written off. This cannot be undone.",
      );
      const agreed = await agree(question, t("确认缺货", "They are missing"));
      if (!agreed) return;
    }
    await send(false);
  }

  function entered(line: Line, input: HTMLInputElement) {
    // A ticket that is scanned while a weight has the focus lands behind that weight.
    if (input.value.length >= orderNoLength) {
      setEntries({ ...entries, [line.id]: { ...entryOf(line), weight: input.value.slice(0, -orderNoLength) } });
      onScan(input.value.slice(-orderNoLength));
      return;
    }
    const stops = Array.from(form.current?.querySelectorAll<HTMLElement>("[data-stop]:enabled") ?? []);
    stops[stops.indexOf(input) + 1]?.focus();
  }

  const firstWeighed = lines.find((line) => line.unitGrams);
  const recounted = order.lines.flatMap((line) => {
    const before = unitsOf(seen.lines.find(({ id }) => id === line.id) ?? line);
    return before === unitsOf(line) ? [] : [{ id: line.id, text: `${nameOf(line)} ×${before} → ×${unitsOf(line)}` }];
  });
  const edited = seen.version !== order.version || recounted.length > 0;

  function acknowledge() {
    // What was weighed or found missing was so for the old number of units.
    setEntries({ ...entries, ...Object.fromEntries(recounted.map(({ id }) => [id, undefined])) });
    setSeen(order);
    setState({});
  }

  return (
    <div ref={form} className="page">
      <div>
        {lines.map((line) => (
          <PackLine
            key={line.id}
            orderNo={order.orderNo}
            line={line}
            entry={entryOf(line)}
            problem={state.lineProblems?.[line.id]}
            autoFocus={autoFocus && line === firstWeighed}
            onChange={(entry) => {
              setEntries({ ...entries, [line.id]: entry });
              setState({ sending: state.sending });
            }}
            onEnter={(input) => entered(line, input)}
          />
        ))}
      </div>
      {state.problem && !edited && <Alert type="error" showIcon title={state.problem} />}
      {edited && (
        <Alert
          type="warning"
          showIcon
          title={t(
            "订单刚有改动，请核对数量、留言和批次。",
            "The order has just changed. Check its units, remark and batches.",
          )}
          description={
            recounted.length > 0 &&
            `${t("有商品已退款：", "Units have been refunded: ")}${recounted.map(({ text }) => text).join(", ")}`
          }
          action={<Button onClick={acknowledge}>{t("已核对", "Checked")}</Button>}
        />
      )}
      <div className="bench-actions">
        <Button
          type="primary"
          className={mutatingButtonClass}
          data-stop
          autoFocus={autoFocus && !firstWeighed}
          disabled={edited}
          loading={state.sending}
          onClick={() => void pack()}
        >
          {t("完成打包", "Finish packing")}
        </Button>
      </div>
    </div>
  );
}
