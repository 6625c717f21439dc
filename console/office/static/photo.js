// Choosing the square of a contestant's photo. The server does the cropping, and site.js sends the form.

import { toast } from "/static/api.js";

const dialog = document.getElementById("crop");
const form = dialog.querySelector("form");
const [file, zoom] = form.querySelectorAll("input");
const [frame, image] = [form.querySelector(".crop"), form.querySelector("img")];
const path = form.dataset.api;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let middle = [0, 0]; // of the square, in the photo's own pixels
let dragged = null;

const sides = () => [image.naturalWidth, image.naturalHeight];
const side = () => Math.min(...sides()) / zoom.valueAsNumber;

function draw() {
  middle = middle.map((at, axis) => Math.min(Math.max(at, side() / 2), sides()[axis] - side() / 2));
  const [left, top] = middle.map((at) => at - side() / 2);
  const percent = (pixels) => `${(pixels / side()) * 100}%`;
  Object.assign(image.style, { width: percent(sides()[0]), left: percent(-left), top: percent(-top) });
  const share = (at, axis) => Math.min(1, Math.max(0, at / Math.max(1e-6, sides()[axis] - side()))).toFixed(4);
  form.dataset.api = `${path}?across=${share(left, 0)}&down=${share(top, 1)}&size=${(1 / zoom.valueAsNumber).toFixed(4)}`;
}

/** By so many of the screen's pixels. */
function move(by) {
  middle = middle.map((at, axis) => at - (by[axis] * side()) / frame.clientWidth);
  draw();
}

document.getElementById("choose-photo").onclick = () => {
  file.value = "";
  file.click();
};

file.onchange = () => {
  URL.revokeObjectURL(image.src);
  if (file.files.length) image.src = URL.createObjectURL(file.files[0]);
};
image.onerror = () => toast("That file cannot be read as a photo. Export it as a JPEG or a PNG, and try again.");
image.onload = () => {
  zoom.value = "1";
  middle = [sides()[0] / 2, side() / 2 + (sides()[1] - side()) / 4];
  form.querySelector("[role=alert]").textContent = "";
  draw();
  dialog.showModal();
};

zoom.oninput = draw;
frame.onpointerdown = (event) => {
  frame.setPointerCapture(event.pointerId);
  dragged = event;
};
frame.onpointermove = (event) => {
  if (!frame.hasPointerCapture(event.pointerId)) return;
  move([event.clientX - dragged.clientX, event.clientY - dragged.clientY]);
  dragged = event;
};
frame.onkeydown = (event) => {
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  move(ARROWS[event.key].map((way) => way * 10));
};
