// Tasks: thirty scripts that each take a step in every frame, written as state machines.
#include <stdio.h>

int main(void) {
  int steps[30] = {0}, sum = 0;
  for (int frame = 0; frame < 100000; frame++) {
    for (int number = 0; number < 30; number++) {
      sum = (sum + steps[number] * number) % 1000003;
      steps[number] = steps[number] == number + 4 ? 0 : steps[number] + 1;
    }
  }
  printf("%d\n", sum);
}
