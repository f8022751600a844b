// Sieve of Eratosthenes: tight byte loops.
#include <stdint.h>
#include <stdio.h>

enum { N = 32768 };
static uint8_t flags[N];

static int32_t sieve(void) {
  int32_t count = 0;
  for (int32_t i = 0; i < N; i++) {
    flags[i] = 1;
  }
  for (int32_t i = 2; i < N; i++) {
    if (flags[i] != 0) {
      count = count + 1;
      for (int32_t j = i + i; j < N; j += i) {
        flags[j] = 0;
      }
    }
  }
  return count;
}

int32_t run(void) {
  int32_t sum = 0;
  for (int32_t rep = 0; rep < 600; rep++) {
    sum = (sum * 31 + sieve()) & 0xFFFFFF;
  }
  return sum;
}

int main(void) { printf("%d\n", run()); }
