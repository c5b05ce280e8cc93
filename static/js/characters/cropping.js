// Cropping a portrait: a square frame over the whole picture. The form's three sliders hold the crop.
import { newId, postJson } from "../core/connection.js";
import { _ } from "../core/i18n.js";
import { all, on, onRender, toast } from "../core/page.js";

const KEYS = {
  ArrowLeft: ["x", -0.05],
  ArrowRight: ["x", 0.05],
  ArrowUp: ["y", -0.05],
  ArrowDown: ["y", 0.05],
  "-": ["size", -0.05],
  "+": ["size", 0.05],
  "=": ["size", 0.05],
};

function cropOf(form) {
  const { x, y, size } = form.elements;
  return { x: x.valueAsNumber, y: y.valueAsNumber, size: size.valueAsNumber };
}

/** The frame on the picture as it is shown, in pixels. */
function frameOf(form) {
  const [{ x, y, size }, { width, height }] = [cropOf(form), form.querySelector("img").getBoundingClientRect()];
  const side = size * Math.min(width, height);
  return { left: x * (width - side), top: y * (height - side), side, width, height };
}

function show(form) {
  const { left, top, side, width, height } = frameOf(form);
  if (!width || !height) return;
  const share = (length, whole) => `${(100 * length) / whole}%`;
  const box = { left: share(left, width), top: share(top, height), width: share(side, width) };
  Object.assign(form.querySelector(".crop-frame").style, box);
}

/** The sliders keep it within the picture. */
function moveTo(form, left, top, side) {
  const [{ x, y, size }, { width, height }] = [form.elements, frameOf(form)];
  size.value = side / Math.min(width, height);
  const kept = frameOf(form).side;
  if (width - kept > 0.5) x.value = left / (width - kept);
  if (height - kept > 0.5) y.value = top / (height - kept);
  show(form);
}

on("pointerdown", ".crop-frame", (frame, start) => {
  const form = frame.closest("form");
  const [{ left, top, side }, resizing] = [frameOf(form), start.target !== frame];
  frame.setPointerCapture(start.pointerId);
  frame.onpointermove = ({ clientX, clientY, pointerId }) => {
    const [across, down] = [clientX - start.clientX, clientY - start.clientY];
    if (pointerId !== start.pointerId) return;
    if (resizing) moveTo(form, left, top, side + (across + down) / 2);
    else moveTo(form, left + across, top + down, side);
  };
  frame.onlostpointercapture = () => (frame.onpointermove = null);
});

on("keydown", ".crop-frame", (frame, event) => {
  const [form, [name, step] = []] = [frame.closest("form"), KEYS[event.key]];
  if (!name || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  form.elements[name].valueAsNumber += step;
  show(form);
});

on("input", ".cropping", show);
// A load does not bubble.
on("load", ".cropping", show, { capture: true });
onRender(() => all(".cropping").forEach(show));

on("submit", ".cropping", async (form) => {
  const button = form.querySelector(".primary");
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  const asked = { id: newId(), ...cropOf(form), copies: form.elements.copies?.checked ?? false };
  const answer = await postJson(form.dataset.to, asked)
    .then((response) => response.json())
    .catch(() => ({ detail: _("The server is not answering.") }));
  button.ariaBusy = null;
  if (answer.detail) toast(answer.detail, { near: button });
});
