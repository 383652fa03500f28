// The page's side of the worker: start it, ask it, and replace it when it is stopped or has died.

import { download } from "./download.js";

const SPARE_MB = 256; // For the grader's own work, which shares the memory with the student's.
const LOOK_MS = 500;
const ASLEEP_MS = 3000;

export class Python {
  #course;
  #onState;
  #downloads = null;
  #worker = null;
  /** Resolves when the worker can take a request. Null if it must be started first. */
  #starting = null;
  /** Called with each message of the worker. */
  #listen = () => {};
  /** Ends the request that is under way, if there is one. */
  #abandon = null;

  /**
   * `onState` is told "starting", "ready", "failed", or "downloading" with the bytes so far and
   * in all.
   */
  constructor(course, onState) {
    this.#course = course;
    this.#onState = onState;
  }

  /** Resolves to {}, or to why Python did not start. The next call then tries again. */
  start() {
    this.#starting ??= this.#launch().then((reply) => {
      if (!reply.ended) {
        this.#onState("ready");
        return reply;
      }
      this.#discard();
      this.#onState("failed");
      return { ended: "unavailable", detail: reply.detail };
    });
    return this.#starting;
  }

  /**
   * Resolves to the `Reply` of in_browser.py, or to {ended, place} if there will be none.
   * `seconds` is the question's time limit. `onPlace` is told which line is running.
   */
  ask(request, seconds, onPlace) {
    return new Promise((resolve) => {
      let isWanted = true;
      this.#abandon = () => {
        isWanted = false;
        resolve({ ended: "stopped" });
      };
      this.start().then(async (started) => {
        if (!isWanted) return;
        if (started.ended) return resolve(started);
        let reply = await this.#run(request, seconds, onPlace);
        // The clock runs on while a device sleeps, and that is no fault of the student's.
        if (reply.timed_out && reply.slept) reply = await this.#run(request, seconds, onPlace);
        resolve(reply);
      });
    });
  }

  stop() {
    this.#abandon?.();
  }

  async #launch() {
    const onProgress = (received, total) => this.#onState("downloading", received, total);
    try {
      this.#downloads ??= await download(this.#course.downloads, onProgress);
      this.#onState("starting");
      this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    } catch (error) {
      return { ended: "died", detail: error.message };
    }
    this.#worker.onmessage = ({ data }) => this.#listen(data);
    this.#worker.onerror = (event) => {
      this.#listen({ reply: { ended: "died", detail: event.message } });
    };
    return new Promise((resolve) => {
      this.#listen = ({ reply }) => {
        if (reply) resolve(reply);
      };
      this.#worker.postMessage({ downloads: this.#downloads });
    });
  }

  /** Python stops a loop by itself. The page steps in for one long call, or for memory. */
  #run(request, seconds, onPlace) {
    const patienceMs = 1000 * (10 + 4 * seconds);
    return new Promise((resolve) => {
      let place = null;
      let silentMs = 0;
      let slept = false;
      let lastSign = Date.now();
      const noteSign = () => {
        slept ||= Date.now() - lastSign > ASLEEP_MS;
        lastSign = Date.now();
      };
      const finish = (reply) => {
        clearInterval(watchdog);
        this.#abandon = null;
        this.#listen = () => {};
        if (reply.ended) {
          this.#discard();
          this.start();
        }
        resolve({ ...reply, place, slept });
      };
      const watchdog = setInterval(() => {
        noteSign();
        silentMs += LOOK_MS;
        if (silentMs > patienceMs) finish({ ended: "stuck" });
      }, LOOK_MS);
      this.#abandon = () => finish({ ended: "stopped" });
      this.#listen = ({ reply, news }) => {
        noteSign();
        silentMs = 0;
        if (reply) finish(reply);
        else if (news.usedMb > this.#course.memoryMb + SPARE_MB) finish({ ended: "memory" });
        else if (news.place) {
          place = news.place;
          onPlace(place);
        }
      };
      this.#worker.postMessage({ request });
    });
  }

  #discard() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#starting = null;
  }
}
