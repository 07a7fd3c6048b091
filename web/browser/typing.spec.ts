// How what staff type is read. These need no page.

import { expect, test } from "@playwright/test";

import { parseGrams } from "../admin/areas/bench/scale";
import { parseYuan, plainYuan } from "../common/money";

test("yuan are read to the fen, and never rounded", () => {
  const amounts = { "0": 0, "19.9": 1990, "1.15": 115, ".5": 50, "12.": 1200, " ¥1,234.56 ": 123_456, "１２。５": 1250, "￥8": 800, "100000000": 10_000_000_000 };
  for (const [text, fen] of Object.entries(amounts)) expect(parseYuan(text), text).toBe(fen);
  for (const text of ["", ".", "¥", "1.005", "-1", "1e3", "1,23", "1.2.3", "1 000", "12元", "1000000000"]) expect(parseYuan(text), text).toBeNull();
  for (const fen of [1, 29, 57, 1005, 9_999_999_999]) expect(parseYuan(plainYuan(fen))).toBe(fen);
});

test("a whole number is grams, and one with decimals kilograms", () => {
  const weights = { "512": 512, "0.512": 512, "0.5": 500, "1.05": 1050, "00.512": 512, " ５１２ ": 512, "1。2": 1200 };
  for (const [text, grams] of Object.entries(weights)) expect(parseGrams(text), text).toBe(grams);
  // The last is an order's number, scanned into the wrong box.
  for (const text of ["", "0", "0.000", "-512", "0.5123", "512g", "1,5", "261226104256123456789012"]) expect(parseGrams(text), text).toBeNull();
});
