// Run by rehearse.py, under Node, in a folder that holds Pyodide and the site's archives.

import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { openCourse } from "./interpreter.js";
import { loadPyodide } from "./pyodide/pyodide.mjs";

const read = (name) => new Uint8Array(readFileSync(name));

async function rehearse() {
  const archives = { handout: read("handout.zip"), libraries: read("libraries.zip") };
  const practice = await openCourse(loadPyodide, {}, archives, () => {});
  writeFileSync("findings.jsonl", "");
  for (const [question, files] of JSON.parse(readFileSync("solutions.json", "utf8"))) {
    const finding = practice.rehearse(JSON.stringify({ question, files }));
    appendFileSync("findings.jsonl", `${finding}\n`);
  }
  writeFileSync("bytecode.zip", practice.bytecode().toJs());
}

rehearse().catch((error) => {
  console.error(error.message); // Node itself would print a line of minified code.
  process.exit(1);
});
