// The thread in which Python runs, so that the page never freezes and can end it at any time.

import { openCourse } from "./interpreter.js";
import lockFileContents from "./vendor/lock.js";
import createPyodideModule from "./vendor/pyodide.asm.js";
import { loadPyodide } from "./vendor/pyodide.js";

let practice;

/** From now on, this thread fetches nothing but these two files, which the page has downloaded. */
function serveFromMemory(downloads) {
  self.fetch = async (address) => {
    const name = String(address).split("/").pop();
    if (name === "python_stdlib.zip") return new Response(downloads.standard);
    if (name !== "pyodide.asm.wasm") throw new TypeError("This page does not use the network.");
    const unpacked = downloads.interpreter.stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
  };
}

async function start(downloads) {
  serveFromMemory(downloads);
  const settings = {
    indexURL: new URL("vendor/", import.meta.url).href,
    lockFileContents,
    createPyodideModule,
  };
  const archives = {
    handout: await downloads.handout.arrayBuffer(),
    libraries: await downloads.libraries.arrayBuffer(),
  };
  practice = await openCourse(loadPyodide, settings, archives, (news) => postMessage({ news }));
  return {};
}

self.onmessage = async ({ data }) => {
  try {
    if (data.downloads) postMessage({ reply: await start(data.downloads) });
    else postMessage({ reply: JSON.parse(practice.answer(JSON.stringify(data.request))) });
  } catch (error) {
    const isTooDeep = error.name === "RangeError" || /recursion|call stack/i.test(error.message);
    const ended = isTooDeep ? "recursion" : "died";
    postMessage({ reply: { ended, detail: String(error.message) } });
  }
};
