#pragma once

#include <muster/plugin.h>

extern const MusterFieldTable host_fields;
