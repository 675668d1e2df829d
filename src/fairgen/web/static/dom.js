// Building the page. Strings only ever become text nodes, so nothing from a link or a server is markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Fill `box` with a radio button for each of `choices`, which maps a value to {label, icon, note}. */
export function radios(box, name, choices, chosen) {
  const buttons = Object.entries(choices).map(([value, { label, icon, note }]) => {
    const input = element("input", { type: "radio", name, value });
    input.checked = value === chosen;
    const text = element("span", {}, label, note ? element("small", {}, ` ${note}`) : "");
    return element("label", icon ? { "data-icon": icon, title: label } : {}, input, text);
  });
  box.replaceChildren(...buttons);
}

/** Show a sentence in a notice, with a button for each of `actions`, which maps a label to a function. */
export function notify(notice, text, tone = "plain", actions = {}) {
  const buttons = Object.entries(actions).map(([label, run]) => {
    const button = element("button", {}, label);
    button.addEventListener("click", () => run());
    return button;
  });
  notice.dataset.tone = tone;
  notice.querySelector("p").textContent = text;
  notice.querySelector(".actions").replaceChildren(...buttons);
}

/** Give a node a ground and a colour of text, or take them away. With no colour, its text suits its ground. */
export function tint(node, fill, colour) {
  node.classList.toggle("tinted", Boolean(fill));
  node.style.setProperty("--fill", fill ?? "");
  node.style.setProperty("color", colour ?? "");
  return node;
}

export const range = (count) => [...Array(count).keys()];

export const plural = (count, one) => `${count} ${count === 1 ? one : `${one}s`}`;
