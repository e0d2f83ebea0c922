// Building nodes. A string always becomes text, never markup.

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  for (const child of present(children)) node.append(child);
  return node;
}

/** `h("p.note.small", {title}, ...children)`; the attributes may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  return build(document.createElement(tag), { class: classes.join(" ") || null, ...attributes }, rest);
}

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replaces a node's children. The keyboard's focus returns to the child with the same `data-key`. */
export function fill(node, ...children) {
  const key = node.contains(document.activeElement) && document.activeElement.dataset.key;
  node.replaceChildren(...present(children));
  if (key) node.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** For children that hold no state. Replacing them for nothing would swallow a click that is under way. */
export function refill(node, ...children) {
  const fresh = present(children);
  const isSame =
    fresh.length === node.childNodes.length && fresh.every((child, n) => child.isEqualNode(node.childNodes[n]));
  if (!isSame) fill(node, fresh);
}

/** A line of text in which `this` is code. */
export const withCode = (text) => text.split(/(?<!`)`([^`]+)`(?!`)/).map((part, n) => (n % 2 ? h("code", part) : part));

const grow = (item) => (Array.isArray(item) ? h(item[0], item[1], item.slice(2).map(grow)) : item);

/** From the server's `[tag, attributes, ...children]`. */
export const nodes = (tree) => tree.map(grow);
export const prose = (tree) => h("div.prose", nodes(tree));

/** The second click of a double click is dropped: by then another button may have taken this one's place. */
export function button(label, action, kind = "", key = label) {
  const onclick = (event) => event.detail < 2 && action();
  return h("button", { type: "button", class: kind || null, "data-key": key, onclick }, label);
}

/** `onChange` is not told of the letters that an input method shows on the way to a Chinese word. */
export function textInput(tag, attributes, onChange) {
  return h(tag, { ...attributes, oninput: (event) => event.isComposing || onChange(), oncompositionend: onChange });
}

export function searchBox(label, onChange) {
  const box = textInput("input", { type: "search", placeholder: label, "aria-label": label }, () =>
    onChange(box.value),
  );
  return box;
}

export function markRefused(input) {
  input.ariaInvalid = "true";
  input.addEventListener("input", () => (input.ariaInvalid = null), { once: true });
  input.scrollIntoView({ block: "center" });
  input.focus({ preventScroll: true });
}

/** `options` holds [value, label] pairs. */
export const select = (attributes, options, chosen) =>
  h(
    "select",
    attributes,
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

export const field = (label, control) => h("label.field", h("span", label), control);
export const empty = (title, ...lines) => h("div.empty", h("h2", title), lines);
