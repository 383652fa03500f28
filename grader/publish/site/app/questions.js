// The list of questions with their progress, and the text of each.

import { byId, element } from "./dom.js";

const MARKS = { done: "✓", partly: "◐", failing: "✗" };
const SPOKEN = { done: "done", partly: "partly right", failing: "not right yet" };

export const rounded = (value) => Number(value.toFixed(2));
export const addressOf = (question) => `#q=${encodeURIComponent(question.id)}`;
export const isGradable = (question) => question.runs_here && !question.manual;

/** A score that was earned before the question's points changed no longer counts. */
export function scoreOf(question, store) {
  const score = store.score(question.id);
  if (!isGradable(question) || score?.points !== question.points) return null;
  return score;
}

export function listQuestions(course) {
  const rows = course.questions.map((question) =>
    element(
      "a",
      { href: addressOf(question) },
      element("span", { className: "mark", role: "img" }),
      element("span", { className: "name" }, question.title),
      element("span", { className: "score" }),
    ),
  );
  const whole = element("a", { href: "#all", id: "whole" }, "The whole assignment");
  byId("questions").append(whole, ...rows);
}

/** `current` is the question that is open, or null for the whole assignment. */
export function showProgress(course, store, current) {
  const [whole, ...rows] = byId("questions").children;
  whole.ariaCurrent = current ? null : "page";
  let earned = 0;
  let possible = 0;
  course.questions.forEach((question, n) => {
    const score = scoreOf(question, store);
    const [mark, , points] = rows[n].children;
    rows[n].ariaCurrent = question === current ? "page" : null;
    mark.className = `mark ${score?.state ?? ""}`;
    mark.textContent = MARKS[score?.state] ?? "";
    mark.ariaLabel = SPOKEN[score?.state] ?? "not started";
    points.textContent = `${score ? rounded(score.score) : "–"}/${rounded(question.points)}`;
    earned += score?.score ?? 0;
    if (isGradable(question) && !question.extra_credit) possible += question.points;
  });
  const sum = element("b", {}, String(rounded(earned)));
  byId("total").replaceChildren(sum, ` / ${rounded(possible)}`);
}

export function worthOf(question) {
  const points = `${rounded(question.points)} ${question.points === 1 ? "point" : "points"}`;
  if (question.manual) return `${points}, marked by hand`;
  return question.extra_credit ? `${points} of extra credit` : points;
}

/** The steps for a question, or a program, that a browser cannot run. */
export function localSteps(course, question) {
  const link = { href: course.downloads.handout.url, download: "handout.zip" };
  const handout = element("a", link, "Download the hand-out");
  const step = (...content) => element("li", {}, ...content);
  const code = (text) => element("code", {}, text);
  const steps = [
    step(handout, ", unzip it, and install it as its README.md says."),
    step(
      "Choose “Download my work”, and unzip that into the hand-out's folder ",
      code("student"),
      ".",
    ),
    step("Run ", code(`grader -q ${question.id}`)),
  ];
  return element("ol", {}, ...steps);
}

/** The HTML was made from the instructor's Markdown when the site was built. */
export function taskOf(course, question) {
  if (!question) return [element("div", { innerHTML: course.text })];
  const parts = [element("div", { innerHTML: question.text })];
  if (!question.runs_here) {
    const words =
      "A browser cannot run this question. " +
      "You can write your code here, and grade it on a computer that has Python:";
    const steps = localSteps(course, question);
    parts.unshift(element("div", { className: "advice" }, element("p", {}, words), steps));
  }
  if (question.manual) {
    const words = "Your instructor marks this question by hand, so there is nothing to grade here.";
    parts.push(element("p", { className: "advice" }, words));
  } else if (question.runs_here) {
    const words =
      `Write your code in ${question.file || "the editor"}, and then choose Grade. ` +
      "You can grade as often as you like.";
    parts.push(element("p", { className: "advice" }, words));
  }
  if (question.background) {
    parts.push(element("div", { className: "background", innerHTML: question.background }));
  }
  return parts;
}
