// The student's work as a zip, which `grader batch` takes as it is.

import { strToU8, unzipSync, zipSync } from "fflate";

const MAX_ZIP_BYTES = 50e6;
const MAX_FILE_BYTES = 1e6;
const MAX_FILES = 100;

export function zipOf(files) {
  const entries = Object.entries(files).map(([name, text]) => [name, strToU8(text)]);
  return new Blob([zipSync(Object.fromEntries(entries))], { type: "application/zip" });
}

const plain = (path) => path.replaceAll("\\", "/");
const isHidden = (path) =>
  path.split("/").some((part) => part.startsWith(".") || part === "__MACOSX");

/** The folder in the zip that has the most of these files. In a tie, `student` wins. */
function folderWith(names, paths) {
  const counts = new Map();
  for (const path of paths) {
    for (const name of names.filter((one) => `/${path}`.endsWith(`/${one}`))) {
      const folder = path.slice(0, -name.length);
      const bonus = /(^|\/)student\/$/.test(folder) ? 0.5 : 0;
      counts.set(folder, (counts.get(folder) ?? bonus) + 1);
    }
  }
  const [best] = [...counts].sort((a, b) => b[1] - a[1] || a[0].length - b[0].length);
  if (!best) throw new Error(`It holds no file of this course, such as ${names[0]}.`);
  return best[0];
}

function decoded(name, bytes) {
  let encoding = "utf-8";
  if (bytes[0] === 0xff && bytes[1] === 0xfe) encoding = "utf-16le";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new Error(`Its file ${name} is not UTF-8 text. Save that file with the encoding UTF-8.`);
  }
}

function unzipped(bytes, filter) {
  try {
    return unzipSync(bytes, { filter });
  } catch {
    throw new Error("It is no zip, or it is damaged.");
  }
}

/** The size of each file in the zip, by its path. Nothing is unpacked. */
function sizesIn(bytes) {
  const sizes = new Map();
  unzipped(bytes, (entry) => {
    const path = plain(entry.name);
    if (!isHidden(path)) sizes.set(path, entry.originalSize);
    return false;
  });
  return sizes;
}

/**
 * The text of the files with these `names`, and of other Python files beside them.
 * An error's message is a full sentence.
 */
export async function filesIn(zip, names) {
  if (zip.size > MAX_ZIP_BYTES) throw new Error(`It is larger than ${MAX_ZIP_BYTES / 1e6} MB.`);
  const bytes = new Uint8Array(await zip.arrayBuffer());
  const sizes = sizesIn(bytes);
  const paths = [...sizes.keys()];
  const folder = folderWith(names, paths);
  const nameOf = (path) => plain(path).slice(folder.length);
  const isWork = (name) => names.includes(name) || /^(?!__init__)\w+\.py$/.test(name);
  const wanted = paths.filter((path) => path.startsWith(folder) && isWork(nameOf(path)));
  if (wanted.length > MAX_FILES) throw new Error(`It holds more than ${MAX_FILES} Python files.`);
  const large = wanted.find((path) => sizes.get(path) > MAX_FILE_BYTES);
  if (large) {
    throw new Error(`Its file ${nameOf(large)} is larger than ${MAX_FILE_BYTES / 1e6} MB.`);
  }
  const files = Object.entries(unzipped(bytes, (entry) => wanted.includes(plain(entry.name))));
  return new Map(files.map(([path, data]) => [nameOf(path), decoded(nameOf(path), data)]));
}
