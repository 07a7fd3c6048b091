import { ScanOutlined } from "@ant-design/icons";
import { Input, type InputRef } from "antd";
import { useEffect, useRef, useState } from "react";

interface Props {
  label: string;
  autoFocus?: boolean;
  /** Told whether the box holds a number that has yet to be entered. */
  onTyping?: (typing: boolean) => void;
  onScan: (digits: string) => void;
}

/** Takes a number and Enter, as a scanner types them. Digits come here unless another field has the focus. */
export function ScanBox({ label, autoFocus, onTyping, onScan }: Props) {
  const input = useRef<InputRef>(null);
  const [text, setText] = useState("");
  useEffect(() => {
    const focusOnDigit = ({ key, target }: KeyboardEvent) => {
      if (/^\d$/.test(key) && target instanceof Element && !target.closest("input, textarea, [role=dialog]")) {
        input.current?.focus();
      }
    };
    addEventListener("keydown", focusOnDigit);
    return () => removeEventListener("keydown", focusOnDigit);
  }, []);

  function type(typed: string) {
    setText(typed);
    onTyping?.(typed !== "");
  }

  function submit() {
    const digits = text.normalize("NFKC").replaceAll(/[\s#]/g, "");
    type("");
    if (digits) onScan(digits);
  }

  return (
    <Input.Search
      ref={input}
      value={text}
      autoFocus={autoFocus}
      autoComplete="off"
      inputMode="numeric"
      prefix={<ScanOutlined aria-hidden />}
      aria-label={label}
      placeholder={label}
      onChange={({ target }) => type(target.value)}
      onSearch={submit}
    />
  );
}
