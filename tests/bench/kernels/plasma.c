// A per-pixel effect: three waves summed into every pixel of the screen.
#include <stdio.h>
#include <stdlib.h>

static unsigned waves[256];
static unsigned char screen[16384];

static void paint(unsigned time) {
  for (unsigned y = 0; y < 128; y++) {
    unsigned row = waves[(y * 3 + time) % 256];
    for (unsigned x = 0; x < 128; x++) {
      screen[y * 128 + x] = (row + waves[(x * 2 + time) % 256] + waves[(x + y + row) % 256]) % 16;
    }
  }
}

int main(void) {
  for (int i = 0; i < 256; i++) {
    waves[i] = abs(i - 128) * (i % 7 + 1) % 61;
  }
  int sum = 0;
  for (int time = 0; time < 1000; time++) {
    paint(time);
    sum = (sum * 31 + screen[time * 13 % 16384]) % 1000003;
  }
  printf("%d\n", sum);
}
