// The half of the page that holds the code: the files' tabs, the editor, saving, and the zip.

import { filesIn, zipOf } from "./archive.js";
import { banner, button, byId, confirmed, element, removeBanner, scrollToTab } from "./dom.js";
import { Editor } from "./editor.js";

const CANNOT_SAVE =
  "This browser cannot save your work, so it will be lost when you close or reload this page. " +
  "Use “Download my work” before you leave.";

export class Files {
  #course;
  #store;
  #work;
  #editor;
  #onChange;

  /** `onChange` is told of each change, with the names of the files that were replaced whole. */
  constructor(course, store, work, onChange) {
    this.#course = course;
    this.#store = store;
    this.#work = work;
    this.#onChange = onChange;
    this.#editor = new Editor(byId("editor"), work, (name, text) => {
      work.write(name, text);
      this.#showSaving();
      onChange([]);
    });
    byId("skip").onclick = () => this.#editor.focus();
    byId("undo").onclick = () => this.#editor.run("undo");
    byId("indent").onclick = () => this.#editor.run("indentMore");
    byId("outdent").onclick = () => this.#editor.run("indentLess");
    byId("reset").onclick = () => this.#reset();
    byId("download").onclick = () => this.#download();
    byId("load").onclick = () => byId("zip").click();
    byId("zip").onchange = (event) => this.#load(event.target);
    addEventListener("beforeunload", (event) => {
      if (store.hasUnsavedWork) event.preventDefault();
    });
    this.refresh();
    this.#offerOtherWork();
  }

  /** Show what the work now holds. */
  refresh() {
    const names = this.#work.names;
    const tabs = byId("files");
    if (names.join("\n") !== [...tabs.children].map((tab) => tab.textContent).join("\n")) {
      tabs.replaceChildren(...names.map((name) => button(name, () => this.#open(name))));
    }
    this.#open(names.includes(this.#editor.name) ? this.#editor.name : names[0]);
    this.#editor.refresh();
  }

  showQuestion({ file, name }) {
    if (!this.#work.names.includes(file)) return;
    this.#open(file);
    this.#editor.goToDefinition(name);
  }

  /** In the script of a notebook, `line` counts from the comment that starts its `cell`. */
  showPlace({ file, cell, line }) {
    if (!this.#work.names.includes(file)) return;
    const lines = this.#work.text(file).split("\n");
    const startsCell = (text) => text.match(/^# ---- Cell (\d+)/)?.[1] === cell;
    const start = cell ? lines.findIndex(startsCell) + 1 : 0;
    this.#open(file);
    this.#editor.goToLine(start + line);
    this.#editor.focus();
  }

  #open(name) {
    const isOther = name !== this.#editor.name;
    this.#editor.open(name);
    const tabs = byId("files");
    for (const tab of tabs.children) tab.setAttribute("aria-pressed", tab.textContent === name);
    if (isOther) scrollToTab(tabs.querySelector("[aria-pressed=true]"));
    this.#showSaving();
  }

  #savingInWords(name) {
    if (this.#work.isGiven(name)) return "This file is given. You can read it, but not change it.";
    if (!this.#store.canSave) return "Not saved";
    if (this.#work.isEdited(name)) return "✓ Saved in this browser";
    return "Your work is saved in this browser as you type.";
  }

  #showSaving() {
    const name = this.#editor.name;
    const { canSave } = this.#store;
    byId("saving").textContent = this.#savingInWords(name);
    byId("saving").classList.toggle("bad", !canSave);
    byId("reset").hidden = !this.#work.isEdited(name);
    if (canSave) removeBanner("saving");
    else if (!byId("banner-saving")) banner("saving", "bad", CANNOT_SAVE);
  }

  async #reset() {
    const name = this.#editor.name;
    const isAdded = this.#work.stub(name) === undefined;
    const text = isAdded
      ? "This file is no part of the course, so it is removed."
      : "All that you have written in this file is replaced by the text that you started with.";
    if (!(await confirmed(`Start ${name} again?`, text, "Start again"))) return;
    this.#work.reset(name);
    this.refresh();
    this.#onChange([name]);
    this.#editor.focus();
  }

  #download() {
    const words = this.#course.title.toLowerCase().match(/[\p{L}\p{N}]+/gu);
    const name = words ? words.join("-") : "work";
    const href = URL.createObjectURL(zipOf(this.#work.own));
    element("a", { href, download: `${name}.zip` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  async #load(input) {
    const [zip] = input.files;
    if (!zip) return;
    const close = button("Close", () => removeBanner("zip"));
    removeBanner("zip");
    try {
      const files = await filesIn(zip, Object.keys(this.#work.own));
      const isLoaded = await this.#replace(files);
      if (isLoaded) banner("zip", "good", `Your work was loaded from ${zip.name}.`, close);
    } catch (error) {
      const words = `${zip.name} was not loaded. ${error.message} Your work is unchanged.`;
      banner("zip", "bad", words, close);
    }
    input.value = ""; // So that the same zip can be chosen again.
  }

  /** Returns false if the student would rather keep the work that these files would replace. */
  async #replace(files) {
    const editable = [...files.keys()].filter((name) => !this.#work.isGiven(name));
    const changed = editable.filter((name) => files.get(name) !== this.#work.text(name));
    const lost = changed.filter((name) => this.#work.isEdited(name));
    const text = `This replaces what you have written here in ${lost.join(", ")}.`;
    if (lost.length && !(await confirmed("Replace your work?", text, "Replace it"))) return false;
    for (const name of changed) this.#work.write(name, files.get(name));
    this.refresh();
    this.#onChange(changed);
    return true;
  }

  /** A new title may be a new course or the old one renamed, and only the student can tell. */
  #offerOtherWork() {
    if (this.#store.files.size) return;
    for (const [title, files] of this.#store.otherCourses()) {
      if (![...files.keys()].some((name) => name in this.#work.own)) continue;
      const copy = button("Copy it here", async () => {
        if (await this.#replace(files)) removeBanner("other");
      });
      const close = button("Close", () => removeBanner("other"));
      const words = `This browser has your work on “${title}”, which was at this address before.`;
      banner("other", "", words, copy, close);
    }
  }
}
