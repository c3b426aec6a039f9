// The plain loop: a fixed square of bytes, with no test for its edges. Usage: ant RULE MOVES
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Large enough for RLR's first 10^9 moves. An odd side keeps a column's squares out of one cache set.
#define SIDE 8191
static unsigned char grid[SIDE * SIDE];

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  int colours = strlen(argv[1]);
  long moves = atol(argv[2]);
  unsigned char turn[256], next[256];
  for (int colour = 0; colour < colours; colour++) {
    turn[colour] = argv[1][colour] == 'R' ? 1 : 3;
    next[colour] = (colour + 1) % colours;
  }
  const long stride[4] = {SIDE, 1, -SIDE, -1};
  long position = (SIDE / 2) * (SIDE + 1L);
  int heading = 0;

  clock_t startTime = clock();
  for (long move = 0; move < moves; move++) {
    int colour = grid[position];
    grid[position] = next[colour];
    heading = (heading + turn[colour]) & 3;
    position += stride[heading];
  }
  double ms = 1000.0 * (clock() - startTime) / CLOCKS_PER_SEC;
  printf("%ld %ld %f\n", position % SIDE - SIDE / 2, position / SIDE - SIDE / 2, ms);
}
