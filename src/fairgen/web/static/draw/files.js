// Files into the editor, and out of it.

import { post, Refusal } from "../api.js";
import { element } from "../dom.js";

/** @typedef {import("./drawing.js").Drawing} Drawing */

const SVG_SIDE = 1020;

/** The `dot` that fits an image to the size, even if it is a sprite. */
export const FITTED = 0;

export const isSvg = (/** @type {File} */ { name }) => /\.svg$/i.test(name);

/** @type {Record<string, string>} */
export const FORMAT_NAMES = {
  png: "Picture",
  svg: "Vector picture",
  pdf: "Booklet to print",
  text: "Text to read",
  json: "fairgen record",
  id: "fairgen ID",
  grid: "Text grid",
  non: "Simpson’s format",
  nin: "Wilk’s format",
  mk: "Olšák’s format",
  xml: "webpbn",
  tatham: "Tatham’s Pattern",
  url: "puzz.link",
};

/**
 * @typedef {object} Fitting What to make of an image.
 * @property {number} width
 * @property {number} height
 * @property {number} colours 0 for black and white.
 * @property {number | null} dot Its pixels to a cell, if the author has said.
 */

/**
 * The drawing in a file. For an image, `dot` is null or else would take it another way.
 * @param {File} file
 * @param {Fitting} fitting
 * @param {number} cap In bytes.
 * @returns {Promise<{drawing: Drawing, notes: string[], dot?: number | null}>}
 */
export async function load(file, fitting, cap) {
  if (file.size > cap) throw new Refusal(`${file.name} is larger than the cap of ${cap / 2 ** 20} MiB.`);
  let url = await asUrl(file);
  if (isSvg(file)) url = await drawn(url.replace(/^[^,]*/, "data:image/svg+xml;base64"), file.name);
  return post("page/drawing/upload", { name: file.name, data: url.split(",")[1] ?? "", ...fitting });
}

/**
 * Hand the drawing to the browser as a file. Returns its name, and what it could not hold.
 * @param {{drawing: Drawing, format: string, solution: boolean}} request
 * @param {string} extension
 * @returns {Promise<{name: string, dropped: string[]}>}
 */
export async function save(request, extension) {
  const { data, dropped } = await post("page/drawing/export", request);
  const stem =
    request.drawing.credits.title
      ?.match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "drawing";
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (each) => each.charCodeAt(0))]));
  element("a", { href, download: stem + extension }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return { name: stem + extension, dropped };
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function asUrl(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Refusal(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/**
 * An SVG as a PNG. As an image, it runs no script and opens nothing that it links to.
 * @param {string} url
 * @param {string} name
 */
async function drawn(url, name) {
  const image = Object.assign(new Image(), { src: url });
  try {
    await image.decode();
    const [across, down] = [image.naturalWidth || 1, image.naturalHeight || 1];
    const scale = SVG_SIDE / Math.max(across, down);
    const canvas = element("canvas", { width: Math.ceil(across * scale), height: Math.ceil(down * scale) });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL();
  } catch {
    throw new Refusal(`${name} is damaged, or is no SVG.`);
  }
}
