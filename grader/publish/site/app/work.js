// The student's files: the stubs, with their edits over them.

export class Work {
  #handedOut;
  #store;

  constructor(files, store) {
    this.#handedOut = new Map(files.map((file) => [file.name, file]));
    this.#store = store;
  }

  /** Also those that came from a zip, or that an earlier build of the site had. */
  get names() {
    return [...new Set([...this.#handedOut.keys(), ...this.#store.files.keys()])];
  }

  /** The text of each file that is the student's to edit, by its name. */
  get own() {
    const names = this.names.filter((name) => !this.isGiven(name));
    return Object.fromEntries(names.map((name) => [name, this.text(name)]));
  }

  isGiven(name) {
    return Boolean(this.#handedOut.get(name)?.given);
  }

  /** Undefined for a file that the student has added. */
  stub(name) {
    return this.#handedOut.get(name)?.text;
  }

  isEdited(name) {
    return this.text(name) !== this.stub(name);
  }

  text(name) {
    if (this.isGiven(name)) return this.stub(name);
    return this.#store.files.get(name) ?? this.stub(name);
  }

  /** A file that equals its stub is not stored, so that it follows the stub of a new build. */
  write(name, text) {
    this.#store.setFile(name, text === this.stub(name) ? null : text);
  }

  reset(name) {
    this.#store.setFile(name, null);
  }
}
