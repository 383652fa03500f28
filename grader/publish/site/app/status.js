// The line beside the Grade button, which says what Python is doing.

import { byId } from "./dom.js";

const WORDS = {
  downloading: "Downloading Python. You can type already.",
  starting: "Starting Python…",
  ready: "Python is ready.",
  failed: "Python could not be loaded. Choose Grade to try again.",
};

const inMb = (bytes) => (bytes / 1e6).toFixed(1);

export function say(words) {
  if (byId("status").textContent !== words) byId("status").textContent = words;
}

export function showPython(state, received, total) {
  const bar = byId("progress");
  byId("python").dataset.state = state;
  say(WORDS[state]);
  bar.hidden = state === "ready" || state === "failed";
  if (state === "downloading") {
    bar.value = received / total;
    byId("python").dataset.amount = `${inMb(received)} of ${inMb(total)} MB`;
  } else {
    bar.value = 1;
    byId("python").dataset.amount = "";
  }
}
