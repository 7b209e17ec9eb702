/* The host's functions for importers, exporters, checks, generators, tools and overlays. */
#pragma once

#include <muster/plugin/authoring.h>

extern const MusterAuthoring host_authoring;
