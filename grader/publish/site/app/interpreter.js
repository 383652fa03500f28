// Start Pyodide with the hand-out in it, for the page's worker and, in Node, for the build.

const TICK_MS = 50;
const TICKS_PER_REPORT = 5;
const SIGUSR1 = 10; // grader/runner/browser_deadline.py looks at the clock.
const SIGUSR2 = 12; // in_browser.py tells which line is running.

/**
 * Python reads the first item of this "buffer" every few steps, and takes it for a signal's
 * number. As that item is a getter, no memory has to be shared with the page, which would need
 * special headers.
 */
function signals(onReport) {
  let due = 0;
  let ticks = 0;
  return {
    get 0() {
      const now = performance.now();
      if (now < due) return 0;
      due = now + TICK_MS;
      ticks += 1;
      if (ticks % TICKS_PER_REPORT) return SIGUSR1;
      onReport();
      return SIGUSR2;
    },
    set 0(cleared) {},
  };
}

/** `tell` is called several times a second while Python runs, with its memory or its line. */
export async function openCourse(loadPyodide, settings, archives, tell) {
  const env = { PYTHONHASHSEED: "0", GRADER_CACHE: "" };
  const pyodide = await loadPyodide({ ...settings, env });
  pyodide.setStdin({ stdin: () => null });
  pyodide.unpackArchive(archives.handout, "zip", { extractDir: "/handout" });
  pyodide.unpackArchive(archives.libraries, "zip", { extractDir: "/" });
  pyodide.runPython("import sys; sys.path.append('/handout')");
  const { Practice } = pyodide.pyimport("grader.publish.site.in_browser");
  const practice = Practice((file, line) => tell({ place: { file, line } }));
  const memoryMb = () => pyodide._module.HEAP8.length / 1e6;
  const atRest = memoryMb();
  pyodide.setInterruptBuffer(signals(() => tell({ usedMb: memoryMb() - atRest })));
  return practice;
}
