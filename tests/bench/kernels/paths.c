// Path finding: breadth-first searches of a walled grid.
#include <stdbool.h>
#include <stdio.h>

enum { SIDE = 64, CELLS = SIDE * SIDE };
static bool walls[CELLS];
static int steps[CELLS], queue[CELLS], tail;

static void visit(int cell, int count) {
  if (!walls[cell] && steps[cell] < 0) {
    steps[cell] = count;
    queue[tail++] = cell;
  }
}

static int search(int start) {
  for (int cell = 0; cell < CELLS; cell++) {
    steps[cell] = -1;
  }
  tail = 0;
  visit(start, 0);
  int total = 0;
  for (int head = 0; head < tail; head++) {
    int cell = queue[head], count = steps[cell] + 1;
    total += count;
    visit(cell - 1, count);
    visit(cell + 1, count);
    visit(cell - SIDE, count);
    visit(cell + SIDE, count);
  }
  return total;
}

int main(void) {
  int seed = 1, sum = 0;
  for (int y = 0; y < SIDE; y++) {
    for (int x = 0; x < SIDE; x++) {
      seed = (seed * 75 + 74) % 65537;
      walls[y * SIDE + x] = x == 0 || y == 0 || x == SIDE - 1 || y == SIDE - 1 || seed % 5 == 0;
    }
  }
  for (int round = 0; round < 1500; round++) {
    sum = (sum + search(round * 37 % CELLS)) % 1000003;
  }
  printf("%d\n", sum);
}
