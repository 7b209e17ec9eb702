/* Worker threads that share out numbered jobs. They use pthreads and C11 atomics, because
 * ThreadSanitizer does not understand GMutex. */
#pragma once

#include <stdint.h>

typedef struct Pool Pool;

/* `worker` is below pool_get_size, and no two jobs run with the same one at once. */
typedef void (*PoolJob)(void *data, uint32_t job, uint32_t worker);

/* `size` counts the calling thread, which works too. */
Pool *pool_new(uint32_t size);
void pool_free(Pool *pool);
uint32_t pool_get_size(const Pool *pool);

/* Sends a signal to the threads that the pool has started. Any thread may call it. */
void pool_signal_workers(const Pool *pool, int number);

/* Runs jobs 0 to count - 1 in no fixed order, and returns when all are done. */
void pool_run(Pool *pool, uint32_t count, PoolJob job, void *data);
