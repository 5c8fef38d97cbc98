// Runs the sketch itself on the host, wired to a model of three chained 74HC595s.
// Reads lines of "MILLISECONDS BYTE" (-1 for no byte), and prints the lamps after each.
#include <stdint.h>
#include <stdio.h>

enum { LOW, HIGH, OUTPUT, LSBFIRST, SERIAL_8N1 };

uint32_t nowMs;
uint32_t shifted = 0xABCDEF, latched = 0xABCDEF;  // Bit 23 is QA of the first register.

struct {
  int waiting = -1;
  void begin(long, int) {}
  bool available() { return waiting >= 0; }
  int read() {
    int value = waiting;
    waiting = -1;
    return value;
  }
} Serial;

uint32_t millis() { return nowMs; }
void pinMode(uint8_t, int) {}
void digitalWrite(uint8_t pin, int level);

void shiftOut(uint8_t, uint8_t, int order, uint8_t value) {
  for (int bit = 0; bit < 8; bit++) {
    shifted = shifted >> 1 | (value >> (order == LSBFIRST ? bit : 7 - bit) & 1) << 23;
  }
}

#include "wall.ino"

void digitalWrite(uint8_t pin, int level) {
  if (pin == LATCH_PIN && level == HIGH) latched = shifted;
}

int main() {
  setup();
  while (scanf("%u %d", &nowMs, &Serial.waiting) == 2) {
    loop();
    printf("%06X\n", latched);
  }
}
