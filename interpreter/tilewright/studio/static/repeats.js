// One press makes one choice. A choice puts the next one under the pointer or in focus, and the second half of a
// double click, a second Enter or a held key would make that one too. Controls that are meant to be pressed again and
// again, such as zoom, are marked `data-repeats`.

const DOUBLE_CLICK_MS = 400;
const DOUBLE_CLICK_PIXELS = 5;
const DOUBLE_KEY_MS = 500;
const CHOOSING_KEYS = ["enter", " ", "p"];
const UNDO_KEY = "u";

let lastClick = null;
let lastKey = null;
/** Whether the present run of clicks began on a control. */
let isOnControl = false;

const controlAt = (event) => event.target.closest("button, [role=button], a, .check");

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** `detail` counts clicks by the system's own setting, but not every browser counts taps. */
function isSecondClick(event) {
  if (event.detail > 1) return true;
  if (!lastClick || event.timeStamp - lastClick.timeStamp > DOUBLE_CLICK_MS) return false;
  return Math.hypot(event.clientX - lastClick.clientX, event.clientY - lastClick.clientY) <= DOUBLE_CLICK_PIXELS;
}

function onClick(event) {
  if (event.detail === 0) return; // made by a key
  lastKey = null;
  const control = controlAt(event);
  if (!control || control.closest("[data-repeats]")) return;
  // A click on a label is passed on to its box, as a second event.
  if (event.target.matches("input") && event.timeStamp === lastClick?.timeStamp) return;
  if (isSecondClick(event)) swallow(event);
  else lastClick = event;
}

/** Or the second half would take the focus from a dialog that the first half opened. */
function onMouseDown(event) {
  if (event.detail === 1) isOnControl = Boolean(controlAt(event));
  else if (isOnControl) event.preventDefault();
}

function onKey(event) {
  const key = event.key?.toLowerCase();
  const isTyping = key !== "enter" && event.target.closest?.("input, select");
  const isFree = isTyping || event.target.closest?.(".cm-editor, [data-repeats]");
  const isSecond = key === lastKey?.key && event.timeStamp - lastKey.time < DOUBLE_KEY_MS;
  if (!isFree && CHOOSING_KEYS.includes(key) && (event.repeat || isSecond)) swallow(event);
  else if (!isFree && key === UNDO_KEY && event.repeat) swallow(event);
  else lastKey = { key, time: event.timeStamp };
}

export function ignoreRepeatedPresses() {
  addEventListener("mousedown", onMouseDown, { capture: true });
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}
