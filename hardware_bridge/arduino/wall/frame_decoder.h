// Finds frames in the bytes from the bridge. It touches no hardware, so it is tested on the host.
#pragma once

#include <stdint.h>
#include <string.h>

class FrameDecoder {
 public:
  static const uint8_t ROWS = 3;
  // A frame's bytes come 1 ms apart, and frames at least 20 ms apart.
  static const uint32_t GAP_MS = 10;
  // The bridge repeats its frame every second, so this much silence means that it is gone.
  static const uint32_t SILENCE_MS = 3000;

  // The top row first, the leftmost window in the highest bit.
  uint8_t rows[ROWS] = {};

  // Returns true when the byte completes a frame, which is then in `rows`.
  bool receive(uint8_t value, uint32_t nowMs) {
    // Unsigned differences stay right when millis() wraps, after 49 days.
    if (nowMs - lastByteMs >= GAP_MS) count = 0;
    lastByteMs = nowMs;
    partial[count++] = value;
    if (count < ROWS) return false;
    count = 0;
    memcpy(rows, partial, ROWS);
    lastFrameMs = nowMs;
    live = true;
    return true;
  }

  // Returns true, once, when silence has darkened `rows`.
  bool timeOut(uint32_t nowMs) {
    if (!live || nowMs - lastFrameMs < SILENCE_MS) return false;
    memset(rows, 0, ROWS);
    live = false;
    return true;
  }

 private:
  uint8_t partial[ROWS] = {};
  uint8_t count = 0;
  uint32_t lastByteMs = 0;
  uint32_t lastFrameMs = 0;
  bool live = false;
};
