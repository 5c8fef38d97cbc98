// A wall of 3 x 8 lamps on three chained 74HC595 shift registers, one a row.
// The register next to the Arduino is the top row, and each QA is its row's leftmost window.

#include "frame_decoder.h"

// Set this to true for relay modules that switch on when their input is low. It covers the start
// and the time-out as well as the frames, so run the bridge without --invert: two would cancel.
#ifndef INVERT
#define INVERT false
#endif

const long BAUD = 9600;  // The bridge's --baud

const uint8_t DATA_PIN = 11;   // SER of the first register
const uint8_t CLOCK_PIN = 12;  // SRCLK of all three
const uint8_t LATCH_PIN = 10;  // RCLK of all three
const uint8_t BLANK_PIN = 9;   // OE of all three, with 10 kOhm to 5 V: dark during a reset

FrameDecoder decoder;

void showRows() {
  digitalWrite(LATCH_PIN, LOW);
  // What goes out first travels furthest: the bottom row, and in each row the rightmost window.
  for (int8_t row = FrameDecoder::ROWS - 1; row >= 0; row--) {
    shiftOut(DATA_PIN, CLOCK_PIN, LSBFIRST, decoder.rows[row] ^ (INVERT ? 0xFF : 0));
  }
  digitalWrite(LATCH_PIN, HIGH);
}

void setup() {
  pinMode(DATA_PIN, OUTPUT);
  pinMode(CLOCK_PIN, OUTPUT);
  pinMode(LATCH_PIN, OUTPUT);
  showRows();  // The registers wake up holding noise, so clear them before they drive anything.
  pinMode(BLANK_PIN, OUTPUT);
  digitalWrite(BLANK_PIN, LOW);
  Serial.begin(BAUD, SERIAL_8N1);
}

void loop() {
  if (Serial.available() && decoder.receive(Serial.read(), millis())) showRows();
  if (decoder.timeOut(millis())) showRows();
}
