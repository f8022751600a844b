// Particles: array of structs, 16.16 movement, gravity, drag, bounce.
#include <stdint.h>
#include <stdio.h>

static inline int32_t fmul(int32_t a, int32_t b) { return (int32_t)(((int64_t)a * b) >> 16); }
enum { N = 1024 };
enum { EDGE = 8323072 };
typedef struct {
  int32_t x, y, vx, vy;
} Particle;
static Particle ps[N];
static int32_t seed = 1;

static int32_t rnd(int32_t n) {
  seed = (seed * 75 + 74) % 65537;
  return seed % n;
}

static void step(void) {
  for (int32_t i = 0; i < N; i++) {
    Particle* p = &ps[i];
    int32_t vx = fmul(p->vx, 65500);
    int32_t vy = p->vy + 3000;
    int32_t x = p->x + vx;
    int32_t y = p->y + vy;
    if (x < 0 || x > EDGE) {
      vx = 0 - vx;
      x = p->x;
    }
    if (y > EDGE) {
      vy = fmul(vy, -60000) - 20000;
      y = EDGE;
    }
    if (y < 0) {
      vy = 0 - vy;
      y = 0;
    }
    p->x = x;
    p->y = y;
    p->vx = vx;
    p->vy = vy;
  }
}

int32_t run(void) {
  for (int32_t i = 0; i < N; i++) {
    Particle* p = &ps[i];
    p->x = rnd(127) * 65536;
    p->y = rnd(127) * 65536;
    p->vx = (rnd(512) - 256) * 512;
    p->vy = (rnd(512) - 256) * 512;
  }
  for (int32_t frame = 0; frame < 8000; frame++) {
    step();
  }
  int32_t sum = 0;
  for (int32_t i = 0; i < N; i++) {
    Particle* p = &ps[i];
    sum = (sum * 31 + p->x + p->y) & 0xFFFFFF;
  }
  return sum;
}

int main(void) { printf("%d\n", run()); }
