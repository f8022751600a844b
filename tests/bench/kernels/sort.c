// Sorting: quicksort of depths, as for a painter's 3D.
#include <stdio.h>

enum { COUNT = 2000 };
static int depths[COUNT];

static void sort(int low, int high) {
  int pivot = depths[low], i = low, j = high;
  while (i <= j) {
    while (depths[i] < pivot) {
      i++;
    }
    while (depths[j] > pivot) {
      j--;
    }
    if (i <= j) {
      int kept = depths[i];
      depths[i++] = depths[j];
      depths[j--] = kept;
    }
  }
  if (low < j) {
    sort(low, j);
  }
  if (i < high) {
    sort(i, high);
  }
}

int main(void) {
  int seed = 1, sum = 0;
  for (int round = 0; round < 500; round++) {
    for (int i = 0; i < COUNT; i++) {
      depths[i] = seed = (seed * 75 + 74) % 65537;
    }
    sort(0, COUNT - 1);
    sum = (sum * 31 + depths[round]) % 1000003;
  }
  printf("%d\n", sum);
}
