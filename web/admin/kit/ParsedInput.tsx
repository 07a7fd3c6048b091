import { Input, Typography, type InputProps, type InputRef } from "antd";
import { useId, useLayoutEffect, useRef, useState } from "react";

/** The props of an input that holds a Value, and null while it is empty. */
export interface ValueProps<Value> extends Omit<InputProps, "value" | "defaultValue" | "onChange"> {
  value?: Value | null;
  onChange?: (value: Value | null) => void;
}

interface Props<Value> extends ValueProps<Value> {
  /** Gives null for a text that it cannot read. */
  parse: (text: string) => Value | null;
  format: (value: Value) => string;
  /** Says why a text cannot be read. */
  explain: (text: string) => string;
}

/**
 * A text box for a number or a date. It takes every key, and its value follows the text at once.
 * While the text cannot be read, it says why, and the browser does not submit its form.
 */
export function ParsedInput<Value>({ value = null, onChange, parse, format, explain, ...props }: Props<Value>) {
  const input = useRef<InputRef>(null);
  const problemId = useId();
  const [typed, setTyped] = useState<string | null>(null);

  // A value that was set from outside replaces what was typed.
  const [lastValue, setLastValue] = useState(value);
  if (value !== lastValue) {
    setLastValue(value);
    if (typed !== null && parse(typed) !== value) setTyped(null);
  }

  const problem = typed?.trim() && parse(typed) === null ? explain(typed) : "";
  useLayoutEffect(() => {
    input.current?.input?.setCustomValidity(problem);
  }, [problem]);

  return (
    <>
      <Input
        autoComplete="off"
        {...props}
        {...(problem ? { status: "error", "aria-invalid": true, "aria-describedby": problemId } : {})}
        ref={input}
        value={typed ?? (value === null ? "" : format(value))}
        onChange={({ target }) => {
          setTyped(target.value);
          onChange?.(parse(target.value));
        }}
        onBlur={(event) => {
          if (!problem) setTyped(null);
          props.onBlur?.(event);
        }}
        onInvalid={(event) => {
          event.preventDefault(); // the browser's own bubble would repeat the words below
          input.current?.focus();
        }}
      />
      {problem && (
        <Typography.Text id={problemId} type="danger" className="unreadable">
          {problem}
        </Typography.Text>
      )}
    </>
  );
}
