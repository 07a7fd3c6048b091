// One passing message, which outlives the card that it is about.

import { useEffect } from "react";
import { create } from "zustand";

const showMs = 4000;

const useNotice = create<{ content: string | Error | null }>(() => ({ content: null }));

export function announce(content: string | Error | null) {
  useNotice.setState({ content });
}

export function Notice() {
  const notice = useNotice();
  useEffect(() => {
    if (!notice.content) return undefined;
    const timer = setTimeout(announce, showMs, null);
    return () => {
      clearTimeout(timer);
    };
  }, [notice]);

  const { content } = notice;
  return (
    <div className="notice" role="status">
      {content instanceof Error ? <p className="failed">{content.message}</p> : content && <p>{content}</p>}
    </div>
  );
}
