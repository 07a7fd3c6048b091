import { MinusOutlined, PlusOutlined } from "@ant-design/icons";
import { Button, Flex, Input, Typography } from "antd";

import { t } from "../../kit";
import { batchesOf, nameOf, unitsOf, type Line } from "../orders/order";
import { SwapButton } from "../orders/SwapButton";
import { parseGrams } from "./scale";

export interface Entry {
  /** As typed. Empty for what was promised. */
  weight: string;
  missing: number;
}

interface Props {
  orderNo: string;
  line: Line;
  entry: Entry;
  problem?: string;
  autoFocus: boolean;
  onChange: (entry: Entry) => void;
  onEnter: (input: HTMLInputElement) => void;
}

export function PackLine({ orderNo, line, entry, problem, autoFocus, onChange, onEnter }: Props) {
  const name = nameOf(line);
  const units = unitsOf(line) - entry.missing;
  const promised = units * (line.unitGrams ?? 0);
  const lacking = promised - (parseGrams(entry.weight) ?? promised);
  return (
    <div className="bench-line" role="group" aria-label={name}>
      <div className="bench-goods">
        <h3>
          {name} ×{unitsOf(line)}
        </h3>
        <Flex wrap gap={8}>
          {batchesOf(line).map((batch) => (
            <SwapButton key={batch.batchNo} orderNo={orderNo} line={line} batch={batch} />
          ))}
        </Flex>
      </div>
      <Flex align="center">
        <Button
          icon={<MinusOutlined />}
          aria-label={t("缺一件", "One is missing")}
          disabled={units <= 0}
          onClick={() => onChange({ ...entry, missing: entry.missing + 1 })}
        />
        <output className="bench-units">{units}</output>
        <Button
          icon={<PlusOutlined />}
          aria-label={t("补回一件", "One is found")}
          disabled={entry.missing === 0}
          onClick={() => onChange({ ...entry, missing: entry.missing - 1 })}
        />
      </Flex>
      {line.unitGrams ? (
        <Input
          data-stop
          className="bench-weight"
          aria-label={t(`${name}的重量`, `Weight of ${name}`)}
          inputMode="decimal"
          enterKeyHint="next"
          autoComplete="off"
          autoFocus={autoFocus}
          disabled={units === 0}
          status={problem ? "error" : undefined}
          placeholder={String(promised)}
          suffix={/[.。]/.test(entry.weight) ? "kg" : "g"}
          value={entry.weight}
          onChange={({ target }) => onChange({ ...entry, weight: target.value })}
          onPressEnter={(event) => {
            event.preventDefault(); // or the same key would press the button that it moves to
            onEnter(event.currentTarget);
          }}
        />
      ) : (
        <span className="bench-weight">{line.unit}</span>
      )}
      <Remarks line={line} missing={entry.missing} lacking={lacking} problem={problem} />
    </div>
  );
}

interface RemarksProps {
  line: Line;
  /** Units that are missing. */
  missing: number;
  /** Grams below the promised weight. */
  lacking: number;
  problem?: string;
}

function Remarks({ line, missing, lacking, problem }: RemarksProps) {
  return (
    <div className="bench-verdict" aria-live="polite">
      {line.refundedQuantity > 0 && (
        <Typography.Text type="warning">
          {t(
            `订购 ${line.quantity} 件，已退款 ${line.refundedQuantity} 件。`,
            `${line.quantity} ordered, ${line.refundedQuantity} refunded. `,
          )}
        </Typography.Text>
      )}
      {missing > 0 && (
        <Typography.Text type="danger">{t(`缺 ${missing} 件。`, `${missing} missing. `)}</Typography.Text>
      )}
      {problem ? (
        <Typography.Text type="danger">{problem}</Typography.Text>
      ) : (
        lacking > 0 && (
          <Typography.Text type="warning">
            {t(`少 ${lacking} 克，差价会退给顾客`, `${lacking} g short: the difference is refunded`)}
          </Typography.Text>
        )
      )}
    </div>
  );
}
