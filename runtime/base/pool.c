#include "base/pool.h"

#include <glib.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

/* The stages of a tick follow each other within microseconds, which is less than a sleep costs. */
enum {
    LOOKS_BEFORE_SLEEP = 20000,
    PORTIONS_PER_WORKER = 4,
};

typedef struct Worker {
    Pool *pool;
    uint32_t index;
    pthread_t thread;
} Worker;

struct Pool {
    uint32_t size;
    int portions; /* of which a worker takes one, out of the jobs that are left */
    Worker *workers;
    pthread_mutex_t lock;
    pthread_cond_t wake;

    PoolJob job;
    void *data;
    uint32_t count;

    /* A worker reads the three members above only while it holds a job, so the caller need not
     * wait for workers that never woke. */
    atomic_int untaken;
    atomic_uint unfinished;
    atomic_bool closing;
};

/* A worker takes a run of jobs, since those next to each other share memory. The runs get shorter,
 * so that all finish together. */
static void take_jobs(Pool *pool, uint32_t worker)
{
    int untaken = atomic_load(&pool->untaken);

    while (untaken > 0) {
        int taken = untaken / pool->portions + 1;

        if (!atomic_compare_exchange_weak(&pool->untaken, &untaken, untaken - taken))
            continue;
        for (int i = 0; i < taken; i++)
            pool->job(pool->data, pool->count - (uint32_t)(untaken - i), worker);
        atomic_fetch_sub(&pool->unfinished, (unsigned)taken);
        untaken = atomic_load(&pool->untaken);
    }
}

static bool is_wanted(Pool *pool)
{
    return atomic_load(&pool->untaken) > 0 || atomic_load(&pool->closing);
}

static void wait_until_wanted(Pool *pool)
{
    for (int look = 0; look < LOOKS_BEFORE_SLEEP; look++) {
        if (is_wanted(pool))
            return;
    }

    pthread_mutex_lock(&pool->lock);
    while (!is_wanted(pool))
        pthread_cond_wait(&pool->wake, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

static void wake_workers(Pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->lock);
}

static void *work(void *data)
{
    Worker *worker = data;

    while (!atomic_load(&worker->pool->closing)) {
        take_jobs(worker->pool, worker->index);
        wait_until_wanted(worker->pool);
    }
    return NULL;
}

Pool *pool_new(uint32_t size)
{
    Pool *pool = g_new0(Pool, 1);

    pool->workers = g_new0(Worker, MAX(size, 1));
    pool->portions = PORTIONS_PER_WORKER * (int)MAX(size, 1);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wake, NULL);

    /* Results do not depend on the number of threads, so fewer than asked for will do. */
    for (pool->size = 1; pool->size < size; pool->size++) {
        Worker *worker = &pool->workers[pool->size];

        *worker = (Worker){.pool = pool, .index = pool->size};
        if (pthread_create(&worker->thread, NULL, work, worker) != 0)
            break;
    }
    return pool;
}

void pool_free(Pool *pool)
{
    atomic_store(&pool->closing, true);
    wake_workers(pool);
    for (uint32_t i = 1; i < pool->size; i++)
        pthread_join(pool->workers[i].thread, NULL);

    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->lock);
    g_free(pool->workers);
    g_free(pool);
}

uint32_t pool_get_size(const Pool *pool)
{
    return pool->size;
}

void pool_signal_workers(const Pool *pool, int number)
{
    for (uint32_t i = 1; i < pool->size; i++)
        pthread_kill(pool->workers[i].thread, number);
}

/* The naps grow longer, so that waiting for a job that never ends costs nothing. */
static void wait_until_finished(Pool *pool)
{
    for (gulong look = 0; atomic_load(&pool->unfinished) > 0; look++) {
        if (look < LOOKS_BEFORE_SLEEP)
            sched_yield();
        else
            g_usleep(look - LOOKS_BEFORE_SLEEP);
    }
}

void pool_run(Pool *pool, uint32_t count, PoolJob job, void *data)
{
    if (pool->size == 1 || count <= 1) {
        for (uint32_t i = 0; i < count; i++)
            job(data, i, 0);
        return;
    }

    pool->job = job;
    pool->data = data;
    pool->count = count;
    atomic_store(&pool->unfinished, count);
    atomic_store(&pool->untaken, (int)count);
    wake_workers(pool);

    take_jobs(pool, 0);
    wait_until_finished(pool);
}
