import type { Permission } from "../generated/graphql";
import { sections, type Screen } from "../kit/screen";

export const screens = Object.values(
  import.meta.glob<Screen[]>("../areas/*/screens.tsx", { eager: true, import: "default" }),
).flat();

/** The sections that have anything for this person, each with its entries in order. */
export function menuFor(can: (permission?: Permission | Permission[]) => boolean) {
  const entries = screens
    .flatMap(({ path, menu, can: needed }) => (menu && can(needed) ? [{ path, ...menu }] : []))
    .sort((a, b) => a.rank - b.rank);
  return Object.entries(sections)
    .map(([section, label]) => ({ label, entries: entries.filter((entry) => entry.section === section) }))
    .filter((section) => section.entries.length > 0);
}
