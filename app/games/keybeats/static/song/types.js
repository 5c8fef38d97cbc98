/** The types of songs, as the API has them. */

/** @typedef {[atMs: number, lengthMs: number, pitch: number, velocity: number]} Note */
/** @typedef {{name: string, program: number, is_drums: boolean, notes: Note[]}} Track */
/** @typedef {{at_ms: number, length_ms: number, pad: number, pitch: number}} ChartNote */
/** @typedef {"easy" | "normal" | "hard"} Level */

/**
 * @typedef {object} SongEntry
 * @property {string} id
 * @property {string} title
 * @property {number} seconds
 * @property {string | null} composer
 * @property {string | null} style
 * @property {number | null} difficulty
 * @property {boolean} is_own
 * @property {boolean} shared
 */

/**
 * @typedef {object} Music
 * @property {Track[]} tracks
 * @property {number} tune The index of the track that is played.
 * @property {number[]} beats_ms The first may lie before 0.
 * @property {number[]} bars The index of each bar's first beat.
 */

/** @typedef {SongEntry & Music & {charts: Record<Level, ChartNote[]>}} Song */

/**
 * @typedef {object} SongView
 * @property {string} song
 * @property {string} title
 * @property {Level} level
 * @property {ChartNote[]} notes
 * @property {string} marks A letter for each note. A replay has none.
 * @property {number} strays
 * @property {number[]} pressed_ms
 */
