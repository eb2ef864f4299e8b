// Typed ways to the page's elements.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** An input or a select. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @param {string} id */
export const canvas = (id) => /** @type {HTMLCanvasElement} */ (element(id));

/** @param {string} selector */
export const fields = (selector) => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);
