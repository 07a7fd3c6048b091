import { t } from "../../common/language";
import { parseYuan, plainYuan, yuan } from "../../common/money";
import { ParsedInput, type ValueProps } from "./ParsedInput";

export function Yuan({ fen }: { fen: number | null }) {
  return <span className="nowrap">{fen === null ? "—" : yuan(fen)}</span>;
}

function explain(text: string) {
  return /[,，]/.test(text)
    ? t("看不出逗号是不是小数点。请写成 39.80 的形式", "It is not clear what the comma means. Write it like 39.80.")
    : t("请输入金额，最多两位小数，如 39.80", "Type an amount with at most two decimals, like 39.80.");
}

/** Shows yuan, and holds fen. */
export function YuanInput(props: ValueProps<number>) {
  return (
    <ParsedInput prefix="¥" inputMode="decimal" {...props} parse={parseYuan} format={plainYuan} explain={explain} />
  );
}

/** Five times, not ten, so that 39.80 mistyped as 4.20 is caught too. */
export const isFarFrom = (value: number, usual: number) => value * 5 <= usual || value >= usual * 5;

/** A form's `sanityCheck` about a price: it is 0, or so far from `usual` that its decimal point may have slipped. */
export function checkPrice(price: number | null | undefined, usual?: number): string | undefined {
  if (price === null || price === undefined || price === usual) return undefined;
  if (price === 0) return t("价格是 ¥0.00，顾客不用付钱。", "The price is ¥0.00, so customers pay nothing.");
  if (!usual || !isFarFrom(price, usual)) return undefined;
  return t(
    `${yuan(price)} 与现价 ${yuan(usual)} 相差很大。`,
    `${yuan(price)} is far from the present price of ${yuan(usual)}.`,
  );
}
