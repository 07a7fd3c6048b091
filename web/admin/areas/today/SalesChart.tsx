import { Card } from "antd";
import { BarChart, LineChart } from "echarts/charts";
import { GridComponent, LegendComponent, TooltipComponent } from "echarts/components";
import { getInstanceByDom, init, use as register } from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import { useEffect, useRef } from "react";

import { t, yuan } from "../../kit";
import { colours } from "../../kit/colours";

register([BarChart, LineChart, GridComponent, LegendComponent, TooltipComponent, SVGRenderer]);

interface Point {
  label: string;
  fen: number;
  orders: number;
}

function optionOf(points: Point[]) {
  return {
    color: ["#d9897d", colours.second],
    animationDuration: 300,
    grid: { top: 36, right: 4, bottom: 4, left: 4 },
    legend: { top: 0, itemHeight: 10, itemWidth: 16 },
    tooltip: { trigger: "axis", confine: true },
    xAxis: {
      type: "category",
      data: points.map((point) => point.label),
      axisLine: { lineStyle: { color: "#d9d5cf" } },
      axisLabel: { color: colours.quiet },
    },
    yAxis: [
      {
        type: "value",
        minInterval: 100,
        axisLabel: { formatter: (fen: number) => yuan(fen).replace(/\.00$/, "") },
        splitLine: { lineStyle: { color: "#f1eeea" } },
      },
      { type: "value", minInterval: 1, alignTicks: true, splitLine: { show: false } },
    ],
    series: [
      {
        type: "bar",
        name: t("销售额", "Sales"),
        data: points.map((point) => point.fen),
        itemStyle: { borderRadius: [3, 3, 0, 0] },
        tooltip: { valueFormatter: (fen: number) => yuan(fen) },
      },
      {
        type: "line",
        name: t("订单数", "Orders"),
        data: points.map((point) => point.orders),
        yAxisIndex: 1,
        showSymbol: false,
      },
    ],
  };
}

/** Money as bars, and orders as a line. */
export function SalesChart({ title, points }: { title: string; points: Point[] }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!box.current) return;
    const chart = init(box.current);
    const observer = new ResizeObserver(() => chart.resize());
    observer.observe(box.current);
    return () => {
      observer.disconnect();
      chart.dispose();
    };
  }, []);
  useEffect(() => {
    if (box.current) getInstanceByDom(box.current)?.setOption(optionOf(points));
  }, [points]);
  return (
    <Card title={title}>
      <div ref={box} role="img" aria-label={title} style={{ height: 230 }} />
    </Card>
  );
}
