// The page: it ties the questions, the files and Python together.

import { byId, element, scrollToTab } from "./dom.js";
import { Files } from "./files.js";
import { notice, outputOf, paragraph, placeButton } from "./output.js";
import { Python } from "./python.js";
import {
  addressOf,
  isGradable,
  listQuestions,
  rounded,
  scoreOf,
  showProgress,
  taskOf,
  worthOf,
} from "./questions.js";
import { say, showPython } from "./status.js";
import { Store } from "./store.js";
import { Work } from "./work.js";

const course = JSON.parse(byId("course").textContent);
const store = new Store(course.title, () => {
  files.refresh();
  showChanges([]);
});
const work = new Work(course.files, store);
const python = new Python(course, showPython);
byId("cannot-start").remove();
byId("desk").hidden = false;
const files = new Files(course, store, work, showChanges);
const showPlace = (place) => files.showPlace(place);

/** The question that is open, or null for the whole assignment. */
let current = null;
/** The run that is under way, as {question, view}, or null. */
let running = null;
/** For each view and question, the latest reply and the files that it was given for. */
const latest = { result: new Map(), watch: new Map() };

const canGrade = () => current !== null && isGradable(current);
const isPythonReady = () => byId("python").dataset.state === "ready";

function showView(name) {
  for (const tab of byId("views").children) {
    tab.setAttribute("aria-pressed", tab.dataset.view === name);
    byId(tab.dataset.view).hidden = tab.dataset.view !== name;
  }
}

function busyNotice(view) {
  const heading = view === "result" ? "Grading…" : "Running…";
  return notice(heading, element("p", { id: "place" }));
}

function emptyNotice(view) {
  if (view === "result") {
    const words = "Choose Grade to try your code on this question's cases.";
    return notice("No result yet", paragraph(words));
  }
  const words = "Choose an input and run it. You can then replay each step.";
  return notice("Watch your code work", paragraph(words));
}

function showOutput(view) {
  const area = byId(view).querySelector(".output");
  const reply = latest[view].get(current)?.reply;
  const isBusy = running?.question === current && running.view === view;
  area.ariaBusy = String(isBusy);
  if (isBusy) area.replaceChildren(busyNotice(view));
  else if (reply) area.replaceChildren(...outputOf(course, current, reply, showPlace));
  else area.replaceChildren(emptyNotice(view));
  showChanges([]);
}

/** `replaced` names the files that were replaced whole, whose scores say nothing any more. */
function showChanges(replaced) {
  for (const question of course.questions) {
    if (replaced.includes(question.file)) store.setScore(question.id, null);
  }
  const stale = byId("result").querySelector(".stale");
  if (stale) stale.hidden = latest.result.get(current).files === JSON.stringify(work.own);
  showProgress(course, store, current);
}

function showButtons() {
  const hadFocus = document.activeElement === byId("stop");
  byId("stop").hidden = !running;
  // Not `disabled`, which would drop the keyboard's focus.
  byId("grade").ariaDisabled = String(Boolean(running) || !canGrade());
  byId("run").ariaDisabled = String(Boolean(running));
  if (hadFocus && !running) byId("grade").focus();
}

/** The question that the address names, or else the first that is not done. */
function addressedQuestion() {
  if (location.hash === "#all") return null;
  const { questions } = course;
  const named = questions.find((question) => addressOf(question) === location.hash);
  const firstOpen = questions.find((question) => scoreOf(question, store)?.state !== "done");
  return named ?? firstOpen ?? questions[0];
}

function showQuestion() {
  current = addressedQuestion();
  if (current) history.replaceState(null, "", addressOf(current));
  const inputs = current?.watch ?? [];
  document.title = current ? `${current.title} · ${course.title}` : course.title;
  byId("title").textContent = current?.title ?? "The whole assignment";
  byId("worth").textContent = current ? worthOf(current) : "";
  byId("task").replaceChildren(...taskOf(course, current));
  byId("views").hidden = !canGrade();
  byId("views").lastElementChild.hidden = !inputs.length;
  byId("input").replaceChildren(...inputs.map((name) => new Option(name, name)));
  showView("task");
  byId("task").scrollTop = 0;
  showOutput("result");
  showOutput("watch");
  showButtons();
  scrollToTab(byId("questions").querySelector("[aria-current]"));
  if (current) files.showQuestion(current);
}

function showRunningLine(place) {
  const link = placeButton(place, showPlace);
  byId("place")?.replaceChildren("Your code is at ", link, ". If it takes too long, choose Stop.");
}

/** Grade the open question, or with `watch`, run it on that input. */
async function run(watch = "") {
  if (running || !canGrade()) return;
  const question = current;
  const view = watch ? "watch" : "result";
  const sent = work.own;
  running = { question, view };
  showView(view);
  showOutput(view);
  showButtons();
  if (isPythonReady()) say("Your code is running…");
  const request = { question: question.id, files: sent, watch };
  const reply = await python.ask(request, question.seconds, showRunningLine);
  running = null;
  latest[view].set(question, { reply, files: JSON.stringify(sent) });
  if (reply.state) {
    store.setScore(question.id, {
      score: reply.score,
      state: reply.state,
      points: question.points,
    });
    say(`${question.title}: ${rounded(reply.score)} / ${rounded(question.points)}`);
  } else if (isPythonReady()) {
    showPython("ready");
  }
  if (question === current) showOutput(view);
  showChanges([]);
  showButtons();
}

function onKey(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || byId("confirm").open) return;
  if (event.key !== "Enter" && event.key !== "s") return;
  event.preventDefault(); // The work is saved already, and Ctrl+S would save the page.
  event.stopPropagation();
  if (event.key === "Enter") run();
}

/** A report tells of a click on one of its lines, or of the key that grades. */
function onMessage({ source, data }) {
  const frames = [...document.querySelectorAll("iframe")];
  if (!frames.some((frame) => frame.contentWindow === source)) return;
  if (data.place) showPlace(data.place);
  if (data.grade) {
    byId("grade").focus(); // The frame, which has the focus, is about to go.
    run();
  }
}

for (const tab of byId("views").children) tab.onclick = () => showView(tab.dataset.view);
byId("grade").onclick = () => run();
byId("run").onclick = () => run(byId("input").value);
byId("stop").onclick = () => python.stop();
if (/Mac|iPad|iPhone/.test(navigator.userAgent)) {
  document.querySelector("kbd").textContent = "⌘ Enter";
}
addEventListener("keydown", onKey, true);
addEventListener("message", onMessage);
addEventListener("hashchange", showQuestion);
listQuestions(course);
showQuestion();
python.start();
