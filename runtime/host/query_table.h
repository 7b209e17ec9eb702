#pragma once

#include <muster/plugin.h>

extern const MusterQueryTable host_queries;
