/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Rust throws phrases, and the browser errors. @param {unknown} error */
export const cause = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Strings among the children stay text, so names from a file cannot become markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @type {(className: string, action: () => unknown, ...children: (Node | string)[]) => HTMLButtonElement} */
export const button = (className, action, ...children) =>
  Object.assign(element("button", className, ...children), { type: "button", onclick: action });

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
export function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/** @param {string} color */
export const token = (color) => element("span", `token ${color}`);

/** A token that stands for its colour's name. @param {string} color */
export const namedToken = (color) => Object.assign(token(color), { role: "img", ariaLabel: color });

/**
 * Leaves alone what has not changed, so that it keeps the focus and is not read out again.
 * @param {HTMLElement} parent
 * @param {(Node | string)[]} children
 */
export function fill(parent, ...children) {
  if (element("div", "", ...children).innerHTML !== parent.innerHTML) parent.replaceChildren(...children);
}

/** A dimmed button keeps the focus, and can say why it does nothing. @type {(id: string, isOn: boolean) => void} */
export const enable = (id, isOn) => byId(id).setAttribute("aria-disabled", String(!isOn));
