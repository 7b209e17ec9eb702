/* Takes the processor from a match that nobody waits for any more, if a plugin's code keeps it from
 * ending. A thread cannot be ended soundly, but one that is found within a plugin holds none of the
 * program's locks, so it can be put to sleep for good. Its match is then never freed. */
#pragma once

#include "match/match.h"

#include <pthread.h>

typedef struct Halt Halt;

/* `runner` is the thread that steps the match. It has two seconds to finish by itself. */
Halt *halt_begin(const MusterMatch *match, pthread_t runner);

/* The runner calls this if it does finish, before the match is freed. */
void halt_call_off(Halt *halt);
