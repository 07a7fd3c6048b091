import { type ReactNode, useRef, useState } from "react";

import { t } from "../common/language";
import type { MyTask } from "./myTasks";
import { Warning, warningsOf } from "./Warning";

interface Props {
  label: string;
  task: MyTask;
  primary?: boolean;
  disabled?: boolean;
  /** Whether the sheet hands the order over. Any warning then takes the place of its content. */
  handsOver?: boolean;
  children: ReactNode;
}

/** A button that raises a sheet from the bottom of the screen. Its content starts afresh each time. */
export function SheetButton({ label, task, primary, disabled, handsOver = false, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [open, setOpen] = useState(false);
  const stopped = Boolean(task.lost) || (handsOver && warningsOf(task).length > 0);
  return (
    <>
      <button
        className={primary ? "primary" : undefined}
        disabled={disabled}
        onClick={() => {
          setOpen(true);
          dialog.current?.showModal();
        }}
      >
        {label}
      </button>
      <dialog ref={dialog} aria-label={label} onClose={() => setOpen(false)}>
        <h2>{label}</h2>
        <p className="facts">{task.addressSummary}</p>
        {open && (
          <>
            <Warning task={task} />
            <div hidden={stopped}>{children}</div>
          </>
        )}
        <button className="quiet" onClick={() => dialog.current?.close()}>
          {t("返回", "Back")}
        </button>
      </dialog>
    </>
  );
}
