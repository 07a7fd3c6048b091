// How what staff type is read. These need no page.

import { expect, test } from "@playwright/test";

import { parseGrams } from "../admin/areas/bench/scale";
import { parseDay, parseWallClock, parseInteger } from "../admin/kit/parse";
import { parseYuan, plainYuan } from "../common/money";

test("yuan are read to the fen, and never rounded", () => {
  const amounts = {
    "0": 0,
    "19.9": 1990,
    "1.15": 115,
    ".5": 50,
    "12.": 1200,
    " ¥1,234.56 ": 123_456,
    "１２。５": 1250,
    "￥8": 800,
    "100000000": 10_000_000_000,
  };
  for (const [text, fen] of Object.entries(amounts)) expect(parseYuan(text), text).toBe(fen);
  for (const text of [
    "",
    ".",
    "¥",
    "1.005",
    "-1",
    "1e3",
    "1,23",
    "39，80",
    "0,500",
    "1.2.3",
    "1 000",
    "12元",
    "1000000000",
  ]) {
    expect(parseYuan(text), text).toBeNull();
  }
  for (const fen of [1, 29, 57, 1005, 9_999_999_999]) expect(parseYuan(plainYuan(fen))).toBe(fen);
});

test("a whole number is read as the sheets read it", () => {
  const numbers = { "25": 25, " ２５ ": 25, "-3": -3, "−3": -3, "+3": 3, "1,200": 1200, "2.0": 2 };
  for (const [text, number] of Object.entries(numbers)) expect(parseInteger(text), text).toBe(number);
  for (const text of ["", "-", "2,5", "2，50", "0,500", "2.5", "2 5", "1e3", "6901234567892"]) {
    expect(parseInteger(text), text).toBeNull();
  }
});

test("a date starts with its year, and may leave out its time", () => {
  for (const text of [
    "2027-01-02",
    "2027/1/2",
    "2027.1.2",
    "2027。1。2",
    "20270102",
    "2027年1月2日",
    " ２０２７－０１－０２ ",
  ]) {
    expect(parseDay(text), text).toBe("2027-01-02");
    expect(parseWallClock(text, "23:59"), text).toBe("2027-01-02 23:59");
  }
  for (const text of ["2027-01-02 9:30", "2027/1/2T09:30:00", "2027年1月2日9点30分", "2027-01-02　9：30"]) {
    expect(parseWallClock(text, "23:59"), text).toBe("2027-01-02 09:30");
  }
  for (const text of [
    "",
    "2027-02-29",
    "2027-13-01",
    "1/2/2027",
    "27-01-02",
    "2027-01-02 24:00",
    "2027-01-02 9:3",
    "2027-01-02 9",
  ]) {
    expect(parseWallClock(text, "23:59"), text).toBeNull();
  }
});

test("a whole number is grams, and one with decimals kilograms", () => {
  const weights = { "512": 512, "0.512": 512, "0.5": 500, "1.05": 1050, "00.512": 512, " ５１２ ": 512, "1。2": 1200 };
  for (const [text, grams] of Object.entries(weights)) expect(parseGrams(text), text).toBe(grams);
  // The last is an order's number, scanned into the wrong box.
  for (const text of ["", "0", "0.000", "-512", "0.5123", "512g", "1,5", "261226104256123456789012"]) {
    expect(parseGrams(text), text).toBeNull();
  }
});
