/** Sends a picture to the server. */

import { API, Refusal } from "../../shared/api.js";

const MOST_BYTES = 25 * 1024 * 1024;
const SENT_AS_IS_BYTES = 1024 * 1024;
const SIDE = 1024;

/**
 * A photo's centred square, at the size that the server keeps. A file that this browser cannot
 * read, or that may be see-through, is left to the server.
 *
 * @param {File} file @returns {Promise<Blob>}
 */
async function shrunk(file) {
  if (file.size <= SENT_AS_IS_BYTES) return file;
  try {
    const photo = await createImageBitmap(file);
    const crop = Math.min(photo.width, photo.height);
    const side = Math.min(crop, SIDE);
    const canvas = new OffscreenCanvas(side, side);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.imageSmoothingQuality = "high";
    pen.drawImage(
      photo,
      (photo.width - crop) / 2,
      (photo.height - crop) / 2,
      crop,
      crop,
      0,
      0,
      side,
      side,
    );
    photo.close();
    const type = file.type === "image/jpeg" ? file.type : "image/png";
    return await canvas.convertToBlob({ type, quality: 0.93 });
  } catch {
    return file;
  }
}

/**
 * @param {File | string} source A file or a URL.
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<{id: string, url: string}>}
 */
export async function upload(source, onProgress) {
  // `fetch` does not tell how much has been sent.
  const sending = new XMLHttpRequest();
  sending.open("POST", `${API}/pictures`);
  sending.responseType = "json";
  sending.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  if (typeof source === "string") {
    sending.setRequestHeader("Content-Type", "application/json");
    sending.send(JSON.stringify({ url: source }));
  } else {
    const file = await shrunk(source);
    if (file.size > MOST_BYTES) throw new Error("That file is too large: the limit is 25 MB.");
    const form = new FormData();
    form.append("file", file, "picture");
    sending.send(form);
  }
  await new Promise((resolve) => sending.addEventListener("loadend", resolve));
  if (!sending.status) throw new Error("The server cannot be reached.");
  if (sending.status !== 201) throw new Refusal(sending.status, sending.response);
  return sending.response;
}
