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

/** Show a line across the page, in place of any other with this name. With no content, remove it. */
export function banner(name, tone, ...content) {
  byId(`banner-${name}`)?.remove();
  if (!content.length) return;
  byId("banners").append(element("p", { id: `banner-${name}`, className: `banner ${tone}` }, ...content));
}
