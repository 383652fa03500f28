"use strict";
// Elements are built one by one, and text goes in as text nodes: nothing here parses markup.

/** For each type of scene, the function that draws it. Every script adds its own. */
const VIEWS = {};

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const shape = (kind, d = "") => svg("path", { class: kind, d });
const grouped = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const total = (values) => values.reduce((a, b) => a + b, 0);
const least = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
const most = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
const line = (points) => points.map(([x, y], n) => `${n ? "L" : "M"}${x} ${y}`).join("");
const stamps = (points, mark) => points.map(([x, y]) => `M${x} ${y}${mark}`).join("");

const DOT = "h0";

// Every drawing has the same two marks. They differ in sign and in outline, and not only in colour.

/** The mark of what the student's code did: a cross in a disc. */
function cross(at, radius) {
  const group = { class: "sign cross", transform: `translate(${at}) scale(${radius})` };
  return svg(
    "g",
    group,
    svg("circle", { r: 1 }),
    shape("", "M-.42 -.42 .42 .42M.42 -.42 -.42 .42"),
  );
}

/** The mark of what was expected: a tick in a square. */
function tick(at, radius) {
  const group = { class: "sign tick", transform: `translate(${at}) scale(${radius})` };
  const square = svg("rect", { x: -0.92, y: -0.92, width: 1.84, height: 1.84, rx: 0.25 });
  return svg("g", group, square, shape("", "M-.5 0 -.14 .42 .52 -.42"));
}

const marksLegend = () =>
  legend([
    ["what your code did", cross([0, 0], 0.5)],
    ["what was expected", tick([0, 0], 0.5)],
  ]);

/** How many pixels high a picture may be. The views of a race must fit the window together. */
function heightFor(element) {
  const tallest = 440;
  const views = element.closest(".many .views");
  if (!views) return tallest;
  const columns = getComputedStyle(views).gridTemplateColumns.split(" ").length;
  const rows = Math.ceil(views.children.length / columns);
  const aroundViews = 250;
  const aroundPicture = 70;
  return clamp((innerHeight - aroundViews) / rows - aroundPicture, 120, tallest);
}

/** `entries` are [meaning, drawing], or false to leave one out. A drawing is one unit wide. */
function legend(entries, unit = 1) {
  const viewBox = `${-unit / 2} ${-unit / 2} ${unit} ${unit}`;
  const item = ([meaning, drawing]) =>
    html("span", {}, drawing && svg("svg", { viewBox, "aria-hidden": true }, drawing), meaning);
  return html("p", { class: "legend" }, entries.filter(Boolean).map(item));
}

function scaledPicture(kind, label, viewBox, scale, children) {
  const [, , width, height] = viewBox;
  const frame = { viewBox, width: Math.floor(width * scale), height: height * scale };
  return svg("svg", { class: kind, role: "img", "aria-label": label, ...frame }, children);
}

const stageIn = (figure) => figure.appendChild(html("div", { class: "stage" }));

/** Gives two lines, for what was done and what was expected, and a function that fills them. */
function statusLine() {
  const status = html("p", { class: "status" });
  const second = html("p", { class: "expected" });
  const say = (text, wrong = false, expected = "") => {
    status.textContent = wrong ? `✗ ${text}` : text;
    status.classList.toggle("bad", wrong);
    second.textContent = `✓ Expected: ${expected}`;
    second.hidden = !expected;
  };
  return [[status, second], say];
}

/** Draw now, and again whenever the width of `element` changes. */
function atEachWidth(element, draw) {
  let drawnWidth = element.clientWidth || 600; // In a closed case, it has no width.
  function check() {
    const width = element.clientWidth;
    if (!width || width === drawnWidth) return;
    drawnWidth = width;
    draw(width);
  }
  addEventListener("resize", check);
  document.addEventListener("toggle", check, true);
  draw(drawnWidth);
}

const ruler = document.createElement("canvas").getContext("2d");

/** The width in pixels of `text` in the page's font. */
function textWidth(text, size, weight = 400) {
  ruler.font = `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

function shortened(text, room) {
  const letters = [...text];
  if (letters.length <= room) return text;
  return `${letters.slice(0, room - 1).join("")}…`;
}
