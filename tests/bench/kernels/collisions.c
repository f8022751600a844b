// Collisions: every pair of moving boxes, in every frame.
#include <stdio.h>

enum { COUNT = 200 };
typedef struct {
  int x, y, size, speed;
} Body;
static Body bodies[COUNT];

static int touch(const Body* a, const Body* b) {
  return a->x < b->x + b->size && b->x < a->x + a->size && a->y < b->y + b->size && b->y < a->y + a->size;
}

int main(void) {
  for (int i = 0; i < COUNT; i++) {
    bodies[i] = (Body){i * 97 % 251, i * 57 % 241, 4 + i % 9, 1 + i % 5};
  }
  int hits = 0;
  for (int round = 0; round < 400; round++) {
    for (int i = 0; i < COUNT; i++) {
      bodies[i].x = (bodies[i].x + bodies[i].speed) % 251;
    }
    for (int i = 0; i < COUNT; i++) {
      for (int j = i + 1; j < COUNT; j++) {
        hits += touch(&bodies[i], &bodies[j]);
      }
    }
  }
  printf("%d\n", hits);
}
