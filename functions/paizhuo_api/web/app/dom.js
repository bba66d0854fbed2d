// Builds and updates elements. A string always becomes a text node, so a name can never become markup.

/** @typedef {Node | string | number | false | null | undefined | Child[]} Child */
/** @typedef {Record<string, unknown>} Attributes */

const HANDLERS = /** @type {const} */ ([
  "onclick", "oninput", "onkeydown", "onsubmit", "onpointerdown", "onpointermove", "onpointerup", "onpointerleave",
]);

/**
 * `h("p.note", {id: "x"}, "text")`. The attribute `class` takes an object of names and conditions.
 * @param {string} selector @param {Attributes} [attributes] @param {Child[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, attributes, children);
}

/** As `h`, for SVG. @param {string} selector @param {Attributes} [attributes] @param {Child[]} children */
export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

/**
 * Makes `parent` hold `children`, changing only what differs, so that focus, scrolling and a tap in progress
 * survive. An element whose `data-key` differs is replaced outright.
 * @param {Element} parent @param {Child[]} children
 */
export function update(parent, ...children) {
  patchChildren(parent, h("div", {}, children));
}

/**
 * @template {Element} E
 * @param {E} element @param {string[]} classes @param {Attributes} attributes @param {Child[]} children
 */
function fill(element, classes, { class: conditional, ...attributes }, children) {
  const chosen = Object.entries(conditional ?? {}).filter(([, holds]) => holds);
  element.classList.add(...classes, ...chosen.map(([name]) => name));
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    // A handler's result is dropped, since false would cancel the event.
    if (typeof value === "function") Reflect.set(element, name, (/** @type {Event} */ event) => void value(event));
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/** A child that is left out keeps its place, as empty text. @param {Child} child @returns {(Node | string)[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  return [child instanceof Node ? child : String(child === false ? "" : (child ?? ""))];
}

/** @param {Element} shown @param {Element} wanted */
function patchChildren(shown, wanted) {
  const [olds, news] = [[...shown.childNodes], [...wanted.childNodes]];
  news.forEach((node, index) => (olds[index] ? patch(olds[index], node) : shown.append(node)));
  olds.slice(news.length).forEach((node) => node.remove());
}

/** @param {ChildNode} shown @param {ChildNode} wanted */
function patch(shown, wanted) {
  if (shown instanceof Element && wanted instanceof Element && identity(shown) === identity(wanted)) {
    for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
    for (const { name, value } of wanted.attributes) if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
    for (const handler of HANDLERS) Reflect.set(shown, handler, Reflect.get(wanted, handler));
    patchChildren(shown, wanted);
  } else if (!shown.isEqualNode(wanted)) {
    shown.replaceWith(wanted);
  }
}

/** @param {Element} element */
function identity(element) {
  return `${element.tagName} ${element.getAttribute("data-key")}`;
}
