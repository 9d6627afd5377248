export const byId = (id) => document.getElementById(id);

export const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** Strings among the children stay text, so names from a file cannot become markup. */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export const token = (color) => element("span", `token ${color}`);
