// A screen is a function from state to a tree of `h` nodes, and `patch` changes the document to match.
// Elements stay where they can, so focus and a finger on a card outlast a redraw. Text only ever becomes text nodes.

/** @typedef {{selector: string, props: Record<string, any>, children: (Tree | string)[]}} Tree */
/** @typedef {Tree | string | number | false | null | undefined | Child[]} Child */

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = /^(on.+|value|checked)$/;

/** @type {WeakMap<Node, Tree | string>} */
const shown = new WeakMap();

/**
 * Props are attributes, but for handlers, `key`, `vars` (CSS variables) and `mount` (called with a new element).
 * @param {string} selector a tag and its classes, as in "button.primary"
 * @param {Record<string, any> | null} [props]
 * @param {Child[]} children
 * @returns {Tree}
 */
export function h(selector, props, ...children) {
  return { selector, props: props ?? {}, children: flat(children) };
}

/** @param {Child} child @returns {(Tree | string)[]} */
function flat(child) {
  if (Array.isArray(child)) return child.flatMap(flat);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
}

/** @param {Tree | string | undefined} tree */
const identity = (tree) => (typeof tree === "object" ? `${tree.selector} ${tree.props.key ?? ""}` : "");

/** @param {Element} parent @param {Child} content */
export function patch(parent, content) {
  const trees = flat(content);
  /** @type {Map<string, ChildNode[]>} */
  const old = new Map();
  for (const node of parent.childNodes) {
    const id = identity(shown.get(node));
    old.set(id, [...(old.get(id) ?? []), node]);
  }
  const kept = trees.map((tree) => old.get(identity(tree))?.shift());
  for (const node of [...old.values()].flat()) node.remove();
  trees.forEach((tree, at) => {
    const node = kept[at] ?? create(parent, tree);
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
    if (typeof tree !== "string") update(/** @type {HTMLElement} */ (node), tree);
    else if (node.textContent !== tree) node.textContent = tree;
    shown.set(node, tree);
    if (!kept[at] && typeof tree !== "string") queueMicrotask(() => tree.props.mount?.(node));
  });
}

/** @param {Element} parent @param {Tree | string} tree */
function create(parent, tree) {
  if (typeof tree === "string") return document.createTextNode(tree);
  const [tag] = tree.selector.split(".");
  return tag === "svg" || parent.namespaceURI === SVG
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
}

/** @param {HTMLElement} element @param {Tree} tree */
function update(element, tree) {
  const before = /** @type {Tree | undefined} */ (shown.get(element))?.props ?? {};
  const { key, mount, vars = {}, ...props } = tree.props;
  props.class = [...tree.selector.split(".").slice(1), props.class].filter(Boolean).join(" ") || null;
  patch(element, tree.children);
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (PROPERTIES.test(name)) {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? null);
    } else if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else if (element.getAttribute(name) !== String(value)) {
      element.setAttribute(name, String(value));
    }
  }
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, String(value));
}
