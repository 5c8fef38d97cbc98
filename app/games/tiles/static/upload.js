/** Sends a picture to the server. */

import { ApiError, apiUrl, notePlayer, PLAYER_HEADER } from "#shared/api.js";
import { t } from "#shared/i18n.js";
import { playerTag } from "#shared/page.js";

export const MAX_UPLOAD_BYTES = 25 * 1024 * 1024;
const SHRINK_ABOVE_BYTES = 1024 * 1024;
export const PICTURE_SIDE = 1024;

/**
 * Crops a large photo to its centred square, at the size that the server keeps. A file that this
 * browser cannot decode is returned unchanged.
 *
 * @param {File} file @returns {Promise<Blob>}
 */
async function shrink(file) {
  if (file.size <= SHRINK_ABOVE_BYTES) return file;
  try {
    const photo = await createImageBitmap(file);
    const crop = Math.min(photo.width, photo.height);
    const side = Math.min(crop, PICTURE_SIDE);
    const canvas = new OffscreenCanvas(side, side);
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.imageSmoothingQuality = "high";
    context.drawImage(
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
 * Uploads a picture, and returns the server's record of it.
 *
 * @param {File | string} source A file or a URL.
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<{id: string, url: string}>}
 */
export async function upload(source, onProgress) {
  // `fetch` does not tell how much has been sent.
  const xhr = new XMLHttpRequest();
  xhr.open("POST", apiUrl("/pictures"));
  xhr.setRequestHeader(PLAYER_HEADER, playerTag());
  xhr.responseType = "json";
  xhr.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  if (typeof source === "string") {
    xhr.setRequestHeader("Content-Type", "application/json");
    xhr.send(JSON.stringify({ url: source }));
  } else {
    const file = await shrink(source);
    if (file.size > MAX_UPLOAD_BYTES)
      throw new Error(
        t("That file is too large: the limit is {most} MB.", { most: MAX_UPLOAD_BYTES / 2 ** 20 }),
      );
    const form = new FormData();
    form.append("file", file, "picture");
    xhr.send(form);
  }
  await new Promise((resolve) => xhr.addEventListener("loadend", resolve));
  if (!xhr.status) throw new Error(t("The server cannot be reached."));
  notePlayer(xhr.getResponseHeader(PLAYER_HEADER), xhr.response);
  if (xhr.status !== 201) throw new ApiError(xhr.status, xhr.response);
  return xhr.response;
}
