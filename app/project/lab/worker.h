/* A process that plays the lab's matches, so that a crash in one costs only that one. */
#pragma once

/* `muster` with this one argument is a worker. It is no part of the command line's contract. */
#define LAB_WORKER_ARGUMENT "--lab-worker"

/* Answers the messages of channel.h on standard input until they end. Returns main's status. */
int lab_worker_serve(void);
