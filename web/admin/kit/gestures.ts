// One gesture does one thing. These guards hold for every screen, before any of its own handlers.

/** The class of a button that changes the shop. A form's submit button needs none. */
export const mutatingButtonClass = "sends";

const doubleTapMs = 400;
const doubleTapPixels = 24;
/** A scanner's Enter follows its last character sooner than this. */
const scannerMs = 300;

export function guardGestures() {
  guardEnter();
  guardTaps();
}

function drop(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** A held Enter counts once, and the Enter that ends a scan presses no button. */
function guardEnter() {
  let lastCharacterAt = -Infinity;
  function onKeyDown(event: KeyboardEvent) {
    const { key, repeat, target, timeStamp } = event;
    const onButton = target instanceof HTMLButtonElement;
    if (key !== "Enter") {
      lastCharacterAt = onButton && /^\S$/.test(key) ? timeStamp : -Infinity;
      return;
    }
    const held = repeat && !(target instanceof HTMLTextAreaElement);
    const scanned = onButton && timeStamp - lastCharacterAt < scannerMs;
    if (held || scanned) drop(event);
  }
  addEventListener("keydown", onKeyDown, { capture: true });
}

/** The second half of a double tap sends nothing, whichever button has come under the finger by then. */
function guardTaps() {
  let last: { click: MouseEvent; button: Element | null; label?: string } | undefined;
  function onClick(click: MouseEvent) {
    const byKeyboard = click.detail === 0;
    if (byKeyboard || !(click.target instanceof Element)) return;
    const button = click.target.closest(`button[type=submit], .${mutatingButtonClass}`);
    const previous = last;
    last = { click, button, label: button?.textContent };
    if (!button || !previous) return;

    // Not every browser counts taps in `detail`.
    const changed = button !== previous.button || last.label !== previous.label;
    if (click.detail > 1 || (changed && isRightAfter(previous.click, click))) drop(click);
  }
  addEventListener("click", onClick, { capture: true });
}

function isRightAfter(first: MouseEvent, second: MouseEvent) {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < doubleTapMs && distance < doubleTapPixels;
}
