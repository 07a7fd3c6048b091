// The API counts in fen; people read and type yuan.

const grouped = new Intl.NumberFormat("zh-CN", { style: "currency", currency: "CNY" });

/** 123450 is "¥1,234.50". */
export function yuan(fen: number): string {
  return grouped.format(fen / 100);
}

/** 123450 is "1234.50", for an input. */
export function plainYuan(fen: number): string {
  return (fen / 100).toFixed(2);
}

/** Reads yuan as fen, digit by digit. It never rounds: "1.005", like anything else that is no amount, gives null. */
export function parseYuan(text: string): number | null {
  const typed = text.normalize("NFKC").replace("。", ".").trim();
  const [, whole = "", decimals = ""] = /^¥?(\d{0,9}|[1-9]\d{0,2}(?:,\d{3}){1,2})(?:\.(\d{0,2}))?$/.exec(typed) ?? [];
  return whole || decimals ? Number(whole.replaceAll(",", "") + decimals.padEnd(2, "0")) : null;
}
