import { t } from "../common/language";
import { formatWindow, now } from "../common/time";
import { Actions } from "./Actions";
import type { Task } from "./tasks";

function stateOf({ status, packed, proof, misses }: Task): string {
  switch (status) {
    case "PICKED_UP":
      return misses > 0 ? t("再次配送", "Trying again") : t("配送中", "On the way");
    case "NOBODY_HOME":
      return t("无人在家", "Nobody was home");
    case "DELIVERED":
      if (!proof) return t("已送达", "Delivered");
      return proof === "CODE" ? t("凭收货码送达", "Delivered by code") : t("拍照送达", "Delivered with a photo");
    default:
      return packed ? t("已打包", "Packed") : t("打包中", "Not packed yet");
  }
}

export function TaskCard({ task }: { task: Task }) {
  const open = task.status !== "DELIVERED";
  const late = open && task.window && Date.parse(task.window.endsAt) < now();
  return (
    <article aria-label={task.orderNo}>
      <div className="heading">
        <strong>{formatWindow(task.window)}</strong>
        {late && <span className="tag late">{t("已超时", "Late")}</span>}
        <span className={task.packed && task.status !== "NOBODY_HOME" ? "tag ready" : "tag"}>{stateOf(task)}</span>
      </div>
      <h2>{task.addressSummary}</h2>
      <p className="facts">
        <span>
          {task.contactMasked} {task.phoneMasked}
        </span>
        {/* The end of the number is what tells parcels apart on the shelf. */}
        <span>
          {t("单号", "No.")} …<b>{task.orderNo.slice(-6)}</b>
        </span>
      </p>
      {open && task.recalled && (
        <p className="problem">{t("内有召回商品，请勿交给顾客。已取货的请带回门店。", "It holds recalled goods. Do not hand it over; if you have it, bring it back.")}</p>
      )}
      {open && task.expired && !task.recalled && (
        <p className="problem">{t("内有过期商品，请勿交给顾客。已取货的请带回门店。", "It holds expired goods. Do not hand it over; if you have it, bring it back.")}</p>
      )}
      <Actions task={task} />
    </article>
  );
}
