#pragma once

#include <muster/plugin/travel.h>

extern const MusterTravelTable host_travel;
