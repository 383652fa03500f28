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
  return score?.points === question.points && isGradable(question) ? score : null;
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
  byId("questions").append(element("a", { href: "#all", id: "whole" }, "The whole assignment"), ...rows);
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
  byId("total").replaceChildren(element("b", {}, String(rounded(earned))), ` / ${rounded(possible)}`);
}

export function worthOf(question) {
  const points = `${rounded(question.points)} ${question.points === 1 ? "point" : "points"}`;
  if (question.manual) return `${points}, marked by hand`;
  return question.extra_credit ? `${points} of extra credit` : points;
}

/** The steps for a question, or a program, that a browser cannot run. */
export function localSteps(course, question) {
  const handout = element("a", { href: course.downloads.handout.url, download: "handout.zip" }, "Download the hand-out");
  return element(
    "ol",
    {},
    element("li", {}, handout, ", unzip it, and install it as its README.md says."),
    element("li", {}, "Choose “Download my work”, and unzip that into the hand-out's folder ", element("code", {}, "student"), "."),
    element("li", {}, "Run ", element("code", {}, `grader -q ${question.id}`)),
  );
}

/** The HTML was made from the instructor's Markdown when the site was built. */
export function taskOf(course, question) {
  if (!question) return [element("div", { innerHTML: course.text })];
  const parts = [element("div", { innerHTML: question.text })];
  if (!question.runs_here) {
    const words = "A browser cannot run this question. You can write your code here, and grade it on a computer that has Python:";
    parts.unshift(element("div", { className: "advice" }, element("p", {}, words), localSteps(course, question)));
  }
  if (question.manual) {
    parts.push(element("p", { className: "advice" }, "Your instructor marks this question by hand, so there is nothing to grade here."));
  } else if (question.runs_here) {
    const words = `Write your code in ${question.file || "the editor"}, and then choose Grade. You can grade as often as you like.`;
    parts.push(element("p", { className: "advice" }, words));
  }
  if (question.background) parts.push(element("div", { className: "background", innerHTML: question.background }));
  return parts;
}
