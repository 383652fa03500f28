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
const TICK = "m-.28 0 .2 .22 .38 -.46";
const CROSS = "m-.27 -.27 .54 .54m0 -.54 -.54 .54";

/** `entries` are [meaning, drawing], or false to leave one out. A drawing is one unit wide. */
function legend(entries, unit = 1) {
  const viewBox = `${-unit / 2} ${-unit / 2} ${unit} ${unit}`;
  const item = ([meaning, drawing]) =>
    html("span", {}, drawing && svg("svg", { viewBox, "aria-hidden": true }, drawing), meaning);
  return html("p", { class: "legend" }, entries.filter(Boolean).map(item));
}

const stageIn = (figure) => figure.appendChild(html("div", { class: "stage" }));

function statusLine() {
  const element = html("p", { class: "status" });
  const say = (text, wrong = false) => {
    element.textContent = wrong ? `✗ ${text}` : text;
    element.classList.toggle("bad", wrong);
  };
  return [element, say];
}

/** Draw now, and again whenever the width of `element` changes. */
function atEachWidth(element, draw) {
  let drawn = 0;
  const check = () => {
    if (element.clientWidth && element.clientWidth !== drawn) draw((drawn = element.clientWidth));
  };
  addEventListener("resize", check);
  document.addEventListener("toggle", check, true);
  draw((drawn = element.clientWidth || 600));
}

const ruler = document.createElement("canvas").getContext("2d");

/** The width in pixels of `text` in the page's font. */
function textWidth(text, size, weight = 400) {
  ruler.font = `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

const shortened = (text, room) => ([...text].length > room ? `${[...text].slice(0, room - 1).join("")}…` : text);
