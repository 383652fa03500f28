// What is shown of a grading or a run: the report's own page in a frame, or why there is none.

import { button, element } from "./dom.js";
import { addressOf, localSteps, rounded } from "./questions.js";

/** For each way in which a run can end with no report: a heading, and what to do. */
const ENDINGS = {
  stopped: ["You stopped your code", "If it ran for long, look for a loop that never ends."],
  stuck: [
    "Your code was stopped, because one step took too long",
    "Look for a very large calculation, a long sleep, or a call of get() on an empty queue.",
  ],
  memory: [
    "Your code was stopped, because it used too much memory",
    "Look for a list or a set that grows without end.",
  ],
  recursion: [
    "The recursion was too deep for the browser",
    "Look for a function that calls itself without end. " +
      "A browser has less room for calls than other Pythons have.",
  ],
  died: ["Python ended while your code ran", "Python is starting again, so you can try once more."],
  unavailable: [
    "Python could not be loaded",
    "Check your connection, and try again. If that does not help, reload the page.",
  ],
};

export function notice(heading, ...content) {
  return element("div", { className: "notice" }, element("h3", {}, heading), ...content);
}

export const paragraph = (...content) => element("p", {}, ...content);

export function placeButton(place, onPlace) {
  return button(`${place.file}, line ${place.line}`, () => onPlace(place), "link");
}

/** The sandbox gives the report an origin of its own, so that it cannot reach the page. */
function frame(page, title) {
  const made = element("iframe", { title });
  made.setAttribute("sandbox", "allow-scripts");
  made.srcdoc = page;
  return made;
}

function ending(course, question, reply, onPlace) {
  const [heading, advice] = ENDINGS[reply.ended];
  const box = notice(heading);
  if (reply.place) {
    box.append(paragraph("It was last seen at ", placeButton(reply.place, onPlace), "."));
  }
  box.append(paragraph(advice));
  if (reply.detail) {
    const parts = [element("summary", {}, "The error"), element("pre", {}, reply.detail)];
    box.append(element("details", { className: "more" }, ...parts));
  }
  const mayBeRight = ["recursion", "died", "stuck"].includes(reply.ended);
  if (mayBeRight) {
    const words =
      "This is no verdict. " +
      "If you think that your code is right, grade it on a computer that has Python:";
    box.append(paragraph(words), localSteps(course, question));
  }
  return box;
}

function lacking(course, question, module) {
  const heading = "This code cannot be graded in a browser";
  const words =
    `Your code needs ${module}, which a browser does not have. It may well be right. ` +
    "Grade it on a computer that has Python:";
  return notice(heading, paragraph(words), localSteps(course, question));
}

const asSentence = (words) => `${words[0].toUpperCase()}${words.slice(1)}.`;

function verdict(course, question, reply) {
  const isDone = reply.state === "done";
  const score = `${rounded(reply.score)} / ${rounded(question.points)}`;
  const line = element("div", { className: `verdict ${reply.state}` });
  line.append(element("b", {}, score, element("small", {}, " points")));
  line.append(element("span", {}, isDone ? "All cases pass." : asSentence(reply.words)));
  const next = course.questions[course.questions.indexOf(question) + 1];
  if (isDone && next) line.append(element("a", { href: addressOf(next) }, `Next: ${next.title} →`));
  return line;
}

/** The elements that show a reply of the worker's. */
export function outputOf(course, question, reply, onPlace) {
  if (reply.ended) return [ending(course, question, reply, onPlace)];
  if (reply.lacks) return [lacking(course, question, reply.lacks)];
  if (!reply.state) return [frame(reply.page, "Replay")];
  const words = "You have changed your code since this result.";
  const stale = element("p", { className: "stale", hidden: true }, words);
  return [verdict(course, question, reply), stale, frame(reply.page, "Result")];
}
