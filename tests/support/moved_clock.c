/* Preloaded into a Redis or a node, this adds the number of microseconds in the file $CLOCK_OFFSET to its wall
   clock. libfaketime does the same, but cannot start under the jemalloc that Redis is built with. */

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>

static volatile int64_t *offset;

/* glibc's own clock_gettime, by the name that we do not take over. */
int __clock_gettime(clockid_t clock, struct timespec *now);

int clock_gettime(clockid_t clock, struct timespec *now) {
  int failed = __clock_gettime(clock, now);
  if (failed || clock != CLOCK_REALTIME) return failed;
  if (!offset) offset = mmap(0, sizeof *offset, PROT_READ, MAP_SHARED, open(getenv("CLOCK_OFFSET"), O_RDONLY), 0);
  int64_t moved = now->tv_sec * 1000000LL + now->tv_nsec / 1000 + *offset;
  now->tv_sec = moved / 1000000;
  now->tv_nsec = moved % 1000000 * 1000;
  return 0;
}

int gettimeofday(struct timeval *restrict now, void *restrict zone) {
  struct timespec moved;
  clock_gettime(CLOCK_REALTIME, &moved);
  now->tv_sec = moved.tv_sec;
  now->tv_usec = moved.tv_nsec / 1000;
  return 0;
}
