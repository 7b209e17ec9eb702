#pragma once

#include <muster/plugin/queues.h>

extern const MusterQueueTable host_queues;
