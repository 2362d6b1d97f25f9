/* Preloaded into a Redis, this adds the number of microseconds in the file $CLOCK_OFFSET to its wall clock.
   libfaketime does the same, but cannot start under the jemalloc that Redis is built with. */

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>

static volatile int64_t *offset;

int gettimeofday(struct timeval *restrict now, void *restrict zone) {
  if (!offset) offset = mmap(0, sizeof *offset, PROT_READ, MAP_SHARED, open(getenv("CLOCK_OFFSET"), O_RDONLY), 0);
  struct timespec real;
  clock_gettime(CLOCK_REALTIME, &real);
  int64_t moved = real.tv_sec * 1000000LL + real.tv_nsec / 1000 + *offset;
  now->tv_sec = moved / 1000000;
  now->tv_usec = moved % 1000000;
  return 0;
}
