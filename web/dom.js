/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [_type] what the element is, for the type checker
 */
export function byId(id, _type) {
  return /** @type {T} */ (document.getElementById(id));
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * Listens on the document, so that it also serves elements which are drawn later.
 * @template {keyof DocumentEventMap} K
 * @param {K} type
 * @param {string} selector
 * @param {(element: HTMLInputElement, event: DocumentEventMap[K]) => unknown} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(
    type,
    (event) => {
      const element = event.target instanceof Element && event.target.closest(selector);
      if (element) handle(/** @type {HTMLInputElement} */ (element), event);
    },
    true,
  );
}

/** Where each arrow key moves, as [down, right]. @type {Record<string, [number, number] | undefined>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** For a failure that something else reports, or output that must go nowhere. */
export function ignore() {}
