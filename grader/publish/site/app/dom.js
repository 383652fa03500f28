// Small helpers for the page. Text always goes in as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export function button(label, onclick, className = "") {
  return element("button", { type: "button", onclick, className }, label);
}

/** Ask before work is replaced. Resolves to whether the student agreed. */
export function confirmed(title, text, action) {
  const dialog = byId("confirm");
  dialog.querySelector("h2").textContent = title;
  dialog.querySelector("p").textContent = text;
  dialog.querySelector("[value=yes]").textContent = action;
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

export function removeBanner(name) {
  byId(`banner-${name}`)?.remove();
}

/** Show a line across the page, in place of any other with this name. */
export function banner(name, tone, ...content) {
  removeBanner(name);
  const line = element("p", { id: `banner-${name}`, className: `banner ${tone}` }, ...content);
  byId("banners").append(line);
}

export function scrollToTab(tab) {
  tab?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
