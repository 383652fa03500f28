// What the browser keeps for one course at one address: the edited files, and the latest scores.
//
// Each file has a key of its own, and every tab follows the others' changes as they are made.
// So no tab holds an old copy that it could write over a newer one.

const SITE = new URL(".", location.href).pathname;

/** A key is the JSON of ["grader", site, course, kind, name]. Returns the last three. */
function parsed(key) {
  const prefix = JSON.stringify(["grader", SITE]).slice(0, -1);
  return key.startsWith(`${prefix},`) ? JSON.parse(key).slice(2) : null;
}

/** Each [course, kind, name, value] at this address. Throws if storage is forbidden. */
function entries() {
  return Object.keys(localStorage)
    .filter(parsed)
    .map((key) => [...parsed(key), localStorage.getItem(key)]);
}

export class Store {
  #course;
  #values = { file: new Map(), score: new Map() };
  /** The files whose latest text is only in this tab. */
  #unsaved = new Set();
  #isUsable = true;

  /** `onChange` is called when another tab has changed something. */
  constructor(course, onChange) {
    this.#course = course;
    this.#read();
    this.#isUsable &&= this.#write("probe", "", "x") && this.#write("probe", "", null);
    // A tab that was frozen has missed its events.
    for (const event of ["storage", "focus", "pageshow"]) {
      addEventListener(event, () => {
        this.#read();
        onChange();
      });
    }
  }

  get canSave() {
    return this.#isUsable && !this.hasUnsavedWork;
  }

  get hasUnsavedWork() {
    return this.#unsaved.size > 0;
  }

  /** The text of each edited file, by its name. */
  get files() {
    return this.#values.file;
  }

  /** With null, the file is forgotten. */
  setFile(name, text) {
    this.#remember("file", name, text);
    this.#unsaved.add(name);
    for (const waiting of this.#unsaved) {
      const isSaved = this.#write("file", waiting, this.files.get(waiting) ?? null);
      if (isSaved) this.#unsaved.delete(waiting);
    }
    this.#isUsable = !this.hasUnsavedWork;
  }

  score(question) {
    return JSON.parse(this.#values.score.get(question) ?? "null");
  }

  setScore(question, score) {
    const value = score && JSON.stringify(score);
    this.#remember("score", question, value);
    this.#write("score", question, value);
  }

  /** The files at this address under other titles, as after a course was renamed. */
  otherCourses() {
    const courses = new Map();
    if (!this.#isUsable) return courses;
    for (const [course, kind, name, text] of entries()) {
      if (course === this.#course || kind !== "file") continue;
      if (!courses.has(course)) courses.set(course, new Map());
      courses.get(course).set(name, text);
    }
    return courses;
  }

  #remember(kind, name, value) {
    if (value === null) this.#values[kind].delete(name);
    else this.#values[kind].set(name, value);
  }

  #read() {
    let kept;
    try {
      kept = entries();
    } catch {
      this.#isUsable = false;
      return;
    }
    const before = this.files;
    this.#values = { file: new Map(), score: new Map() };
    for (const [course, kind, name, value] of kept) {
      if (course === this.#course) this.#values[kind]?.set(name, value);
    }
    for (const name of this.#unsaved) this.#remember("file", name, before.get(name) ?? null);
  }

  #write(kind, name, value) {
    const key = JSON.stringify(["grader", SITE, this.#course, kind, name]);
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, value);
      return true;
    } catch {
      return false;
    }
  }
}
