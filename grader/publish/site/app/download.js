// Download Python and the course, and tell how far that has come.

async function downloadOne({ url, bytes }, onBytes) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${url}.`);
  const reader = response.body.getReader();
  const chunks = [];
  while (true) {
    const { done, value } = await reader.read();
    if (done) break;
    chunks.push(value);
    onBytes(value.length);
  }
  const blob = new Blob(chunks);
  if (blob.size !== bytes) throw new Error("The site has changed since this page was opened.");
  return blob;
}

/** Returns a Blob for each of `files`, under the same names. */
export async function download(files, onProgress) {
  const total = Object.values(files).reduce((sum, file) => sum + file.bytes, 0);
  let received = 0;
  const count = (bytes) => {
    received += bytes;
    onProgress(received, total);
  };
  onProgress(0, total);
  const downloads = Object.values(files).map((file) => downloadOne(file, count));
  const results = await Promise.allSettled(downloads);
  const failure = results.find((result) => result.status === "rejected");
  if (failure) throw failure.reason;
  return Object.fromEntries(Object.keys(files).map((name, n) => [name, results[n].value]));
}
